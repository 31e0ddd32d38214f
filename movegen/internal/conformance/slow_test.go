package conformance

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"conjure/movegen"
)

// The slow_*_test.go files are a second implementation of the games, to hold
// the fast one against. It shares no code with it, not even package board: it
// walks a grid of letters, tries every move out, and looks for check afterwards.

// slowPosition is a position of any game.
type slowPosition interface {
	// fen returns the canonical FEN.
	fen() string
	// moves maps the text of each legal move to the position after it.
	moves() map[string]slowPosition
	// verdict applies the rules that need neither the moves nor the history.
	verdict() slowVerdict
}

// slowVerdict is what the rules say of the side to move.
type slowVerdict struct {
	impossible bool   // the other side is in check or beaten
	loss       string // the reason, unless it is checkmate
	draw       string // by the clock or the material
	inCheck    bool
	mated      bool // even if it has lost for another reason too
	noDraw     bool
	owesKing   bool
}

// readSlow reads a well-formed FEN into the second implementation of a game.
func readSlow(r movegen.Rules, fen string) slowPosition {
	switch keys := keysOf(r); {
	case isThrone(r):
		return slowThrone{readSlowCreation(fen, keys)}
	case r.Has(movegen.Lineups):
		return readSlowFree60(fen, keys)
	case r.Has(movegen.Lending):
		b, hands, _ := readSlowBoard(fen, keys)
		return slowHeaven{b, hands, strings.Contains(movegen.Definition(r), "heaven-b")}
	default:
		return readSlowCreation(fen, keys)
	}
}

// slowKeys are the settings of a derived game, as its definition spells them. A key that is absent has its published value.
type slowKeys map[string]string

func keysOf(r movegen.Rules) slowKeys {
	keys := slowKeys{}
	for _, setting := range strings.Split(movegen.Definition(r), "; ")[1:] {
		key, value, _ := strings.Cut(setting, " = ")
		keys[key] = value
	}
	return keys
}

// reaches reports whether a count draws by the rule with a key. A limit of 0 is none.
func (k slowKeys) reaches(key string, count, published int) bool {
	limit, err := strconv.Atoi(k[key])
	if err != nil {
		limit = published
	}
	return limit > 0 && count >= limit
}

// readSlowBoard reads what the FENs of all games have, and returns the rest.
func readSlowBoard(fen string, keys slowKeys) (b slowBoard, holdings string, fields []string) {
	fields = strings.Fields(fen)
	rows, holdings, _ := strings.Cut(strings.TrimSuffix(fields[0], "]"), "[")
	b = slowBoard{grid: readGrid(rows), white: fields[1] == "w", keys: keys}
	b.clock, _ = strconv.Atoi(fields[4])
	b.number, _ = strconv.Atoi(fields[5])
	return b, holdings, fields
}

// result returns the result as text, given the rest of what it depends on.
func (v slowVerdict) result(keys slowKeys, whiteToMove bool, moves, occurrences int) string {
	switch loser := bySide(whiteToMove, "0-1", "1-0"); {
	case v.mated:
		return loser + " (checkmate)"
	case v.loss != "":
		return loser + " (" + v.loss + ")"
	case moves == 0:
		return "1/2-1/2 (stalemate)"
	case v.noDraw:
		return "*"
	case keys.reaches("nFoldRule", occurrences, 3):
		return "1/2-1/2 (repetition)"
	case v.draw != "":
		return "1/2-1/2 (" + v.draw + ")"
	default:
		return "*"
	}
}

// spot is a square or a step; a1 is {0, 0}.
type spot struct{ file, rank int }

func (s spot) plus(step spot) spot { return spot{s.file + step.file, s.rank + step.rank} }
func (s spot) String() string      { return string([]byte{byte('a' + s.file), byte('1' + s.rank)}) }

func (s spot) distance(to spot) int {
	return max(s.file-to.file, to.file-s.file, s.rank-to.rank, to.rank-s.rank)
}

// glyph is what a square holds: a piece's FEN letter, or one of the constants.
type glyph byte

const (
	blank   glyph = 0
	missing glyph = '*'
)

func (g glyph) kind() glyph { return g &^ ' ' }

func (g glyph) ownedBy(white bool) bool {
	return g != blank && g != missing && g == g.givenTo(white)
}

func (g glyph) givenTo(white bool) glyph {
	if white {
		return g.kind()
	}
	return g | ' '
}

// bySide returns White's value or Black's.
func bySide[T any](white bool, whites, blacks T) T {
	if white {
		return whites
	}
	return blacks
}

// letterGrid is a board. Its marks are the FEN's tildes.
type letterGrid struct {
	files, ranks int
	cells        [8][9]glyph
	marks        [8][9]bool
}

func readGrid(text string) (g letterGrid) {
	rows := strings.Split(text, "/")
	g.ranks = len(rows)
	for i, row := range rows {
		g.files = 0
		for _, c := range []byte(row) {
			switch rank := g.ranks - 1 - i; {
			case c == '~':
				g.marks[g.files-1][rank] = true
			case c >= '1' && c <= '9':
				g.files += int(c - '0')
			default:
				g.cells[g.files][rank] = glyph(c)
				g.files++
			}
		}
	}
	return g
}

func (g *letterGrid) String() string {
	var text []byte
	for rank := g.ranks - 1; rank >= 0; rank-- {
		for file := range g.files {
			text = append(text, byte(g.cells[file][rank]))
			if g.marks[file][rank] {
				text = append(text, '~')
			}
		}
		text = append(text, '/')
	}
	rows := string(text[:len(text)-1])
	for run := g.files; run > 0; run-- {
		rows = strings.ReplaceAll(rows, strings.Repeat("\x00", run), strconv.Itoa(run))
	}
	return rows
}

func (g *letterGrid) at(s spot) glyph {
	if s.file < 0 || s.file >= g.files || s.rank < 0 || s.rank >= g.ranks {
		return missing
	}
	return g.cells[s.file][s.rank]
}

func (g *letterGrid) put(s spot, piece glyph) {
	g.cells[s.file][s.rank], g.marks[s.file][s.rank] = piece, false
}

// where returns the squares whose content passes a test.
func (g *letterGrid) where(test func(glyph) bool) (found []spot) {
	for file := range g.files {
		for rank := range g.ranks {
			if c := g.cells[file][rank]; c != missing && test(c) {
				found = append(found, spot{file, rank})
			}
		}
	}
	return found
}

func (g *letterGrid) holding(content glyph) []spot {
	return g.where(func(c glyph) bool { return c == content })
}

func (g *letterGrid) army(white bool) []spot {
	return g.where(func(c glyph) bool { return c.ownedBy(white) })
}

func (g *letterGrid) king(white bool) (s spot, found bool) {
	if kings := g.holding(glyph('K').givenTo(white)); kings != nil {
		return kings[0], true
	}
	return spot{}, false
}

var slowSteps = [...][]spot{
	'N': {{1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}},
	'B': {{1, 1}, {1, -1}, {-1, 1}, {-1, -1}},
	'R': {{1, 0}, {-1, 0}, {0, 1}, {0, -1}},
	'Q': {{1, 1}, {1, -1}, {-1, 1}, {-1, -1}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}},
	'K': {{1, 1}, {1, -1}, {-1, 1}, {-1, -1}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}},
}

// attacks returns what a kind attacks from a square; a pawn heads up (1) or down (-1).
func (g *letterGrid) attacks(kind glyph, from spot, heading int) []spot {
	found, steps := make([]spot, 0, 8), slowSteps[kind]
	if kind == 'P' {
		steps = []spot{{-1, heading}, {1, heading}}
	}
	for _, step := range steps {
		for to := from.plus(step); g.at(to) != missing; to = to.plus(step) {
			found = append(found, to)
			if g.at(to) != blank || kind == 'P' || kind == 'N' || kind == 'K' {
				break
			}
		}
	}
	return found
}

// destinations returns where a kind moves from a square for a side, with only
// the single step for a pawn.
func (g *letterGrid) destinations(kind glyph, from spot, white bool, heading int) []spot {
	found := slices.DeleteFunc(g.attacks(kind, from, heading), func(to spot) bool {
		return g.at(to).ownedBy(white) || kind == 'P' && g.at(to) == blank
	})
	if ahead := from.plus(spot{0, heading}); kind == 'P' && g.at(ahead) == blank {
		found = append(found, ahead)
	}
	return found
}

// heading returns the direction in which the piece on s looks.
func (g *letterGrid) heading(s spot) int {
	return bySide(g.at(s).ownedBy(true) != g.marks[s.file][s.rank], 1, -1)
}

// attackers returns a side's pieces that attack a square.
func (g *letterGrid) attackers(s spot, white bool) []spot {
	return slices.DeleteFunc(g.army(white), func(from spot) bool {
		return !slices.Contains(g.attacks(g.at(from).kind(), from, g.heading(from)), s)
	})
}

// slowBoard is what the positions of all games have.
type slowBoard struct {
	grid          letterGrid
	white         bool // to move
	clock, number int
	keys          slowKeys
}

func (b *slowBoard) endTurn(resetsClock bool) {
	b.clock++
	if resetsClock {
		b.clock = 0
	}
	if b.white = !b.white; b.white {
		b.number++
	}
}

func (b *slowBoard) fenWith(holdings, castling, enPassant string) string {
	return fmt.Sprintf("%s%s %s %s %s %d %d", &b.grid, holdings, bySide(b.white, "w", "b"), castling, enPassant, b.clock, b.number)
}

// inOrder sorts letters into the order that they have in an alphabet.
func inOrder(letters, alphabet string) (sorted string) {
	for letter := range strings.SplitSeq(alphabet, "") {
		sorted += strings.Repeat(letter, strings.Count(letters, letter))
	}
	return sorted
}

func without(letters string, one glyph) string { return strings.Replace(letters, string(one), "", 1) }
func includes(letters string, one glyph) bool  { return strings.Contains(letters, string(one)) }
