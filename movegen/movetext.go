package movegen

import (
	"errors"
	"fmt"
	"strings"

	"conjure/board"
)

// FormatMove returns the canonical text of m, such as "e7e8q", "N@f3",
// "b4b5,N@c2" or "0000". For [board.NoMove] it returns "(none)".
func FormatMove(r Rules, m board.Move) string {
	g := r.Geometry()
	entry := func(kind board.Kind, s board.Square) string { return string(kind.Letter()) + "@" + g.Name(s) }
	var text string
	switch {
	case m == board.NoMove:
		return "(none)"
	case m == board.Pass:
		return "0000"
	case entersBoard(m):
		text = entry(m.Kind(), m.To())
		if namesHome(g, m) {
			text += g.Name(m.From())[:1]
		}
	default:
		text = g.Name(m.From()) + g.Name(m.To())
		if m.Kind() != board.NoKind {
			text += string(board.NewPiece(board.Black, m.Kind()).Letter())
		}
	}
	if m.Summon() != board.NoKind {
		text += "," + entry(m.Summon(), m.SummonSquare())
	}
	return text
}

// namesHome reports whether the piece of another home might reach an entry's square too: it is a
// pawn's capture or, in a derived game, a rook that goes into the other rook's part of the rank.
func namesHome(g *board.Geometry, m board.Move) bool {
	files := max(g.File(m.From())-g.File(m.To()), g.File(m.To())-g.File(m.From()))
	return m.Kind() == board.Pawn && files > 0 || m.Kind() == board.Rook && files > creationSteps
}

// FormatMoves returns the text of each move, as [Game.PlayText] takes them. The
// result is never nil.
func FormatMoves(r Rules, moves []board.Move) []string {
	texts := make([]string, len(moves))
	for i, m := range moves {
		texts[i] = FormatMove(r, m)
	}
	return texts
}

// ParseMove returns the legal move that text names. Case does not matter, "@e4"
// is a pawn's entry, and "@@@@" a pass. If the move is not legal, the error is a
// [*MoveError] that says which rule forbids it; it does not repeat the text.
func ParseMove(r Rules, p *board.Position, text string) (board.Move, error) {
	m, reason := parseMove(r, p, text, new(MoveBuffer))
	return m, refused(text, reason)
}

func parseMove(r Rules, p *board.Position, text string, buffer *MoveBuffer) (board.Move, error) {
	g := r.Geometry()
	want, err := readRequest(g, text)
	if err != nil {
		return board.NoMove, err
	}
	found := board.NoMove
	for _, m := range r.Generate(p, All, buffer) {
		if !want.fits(g, m) {
			continue
		}
		if want.enters && !namesHome(g, m) {
			return m, nil
		}
		if found != board.NoMove {
			return board.NoMove, fmt.Errorf("two pawns can capture there; write %s or %s", FormatMove(r, found), FormatMove(r, m))
		}
		found = m
	}
	if found == board.NoMove {
		return board.NoMove, refusal(r, p, want)
	}
	return found, nil
}

func entersBoard(m board.Move) bool { return m.Type() == board.Creation || m.Type() == board.Drop }

// request is a move as it was written, legal or not.
type request struct {
	pass         bool
	enters       bool         // a creation or a drop
	from, to     board.Square // from is unused if enters
	kind         board.Kind   // what enters, or the promotion
	homeFile     int          // of a created piece, or anyFile
	summon       board.Kind
	summonSquare board.Square
}

const anyFile = -1

func (want *request) fits(g *board.Geometry, m board.Move) bool {
	switch {
	case want.pass || m == board.Pass:
		return want.pass && m == board.Pass
	case m.To() != want.to || m.Kind() != want.kind || entersBoard(m) != want.enters,
		m.Summon() != want.summon || m.SummonSquare() != want.summonSquare:
		return false
	case want.enters:
		return want.homeFile == anyFile || m.Type() == board.Creation && want.homeFile == g.File(m.From())
	default:
		return m.From() == want.from
	}
}

var errNotMoveText = errors.New("this is not a move; moves look like e2e4, e7e8q, N@f3, b4b5,N@c2 or 0000")

func readRequest(g *board.Geometry, text string) (want request, err error) {
	if text == "0000" || text == "@@@@" {
		return request{pass: true}, nil
	}
	if len(text) > len("P@e3d,N@c2") {
		return want, errNotMoveText
	}
	first, second, summons := strings.Cut(strings.ToLower(text), ",")
	if want, err = readLeg(g, first); err != nil || !summons {
		return want, err
	}
	summon, err := readLeg(g, second)
	if err == nil && (!summon.enters || summon.homeFile != anyFile) {
		err = errNotMoveText
	}
	want.summon, want.summonSquare = summon.kind, summon.to
	return want, err
}

// readLeg reads the lower-case text on one side of a move's comma.
func readLeg(g *board.Geometry, text string) (want request, err error) {
	if strings.HasPrefix(text, "@") {
		text = "p" + text
	}
	if len(text) != len("e2e4") && len(text) != len("e7e8q") {
		return want, errNotMoveText
	}
	suffix := text[4:]
	want = request{enters: text[1] == '@', homeFile: anyFile}
	if want.enters {
		want.kind = board.PieceFromLetter(text[0]).Kind()
		if want.kind == board.NoKind || suffix != "" && (suffix < "a" || suffix > "h") {
			return want, errNotMoveText
		}
		if suffix != "" {
			want.homeFile = int(suffix[0] - 'a')
		}
	} else {
		if suffix != "" {
			if want.kind = board.PieceFromLetter(suffix[0]).Kind(); want.kind == board.NoKind {
				return want, errNotMoveText
			}
		}
		if want.from, err = readSquare(g, text[:2]); err != nil {
			return want, err
		}
	}
	want.to, err = readSquare(g, text[2:4])
	return want, err
}

func readSquare(g *board.Geometry, name string) (board.Square, error) {
	switch s := g.Parse(name); {
	case s != board.NoSquare:
		return s, nil
	case name[0] >= 'a' && name[0] <= 'z' && name[1] >= '0' && name[1] <= '9':
		return s, fmt.Errorf("this board has no square %s", name)
	default:
		return s, errNotMoveText
	}
}
