package pgn

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"conjure/board"
	"conjure/internal/base/phrase"
	"conjure/movegen"
	"conjure/movegen/internal/notation"
)

// maxMoves bounds the moves of a game, variations included, and with them its memory.
const maxMoves = 200_000

var errTooManyMoves = fmt.Errorf("the game has more than %d moves", maxMoves)

// line is the main line or a variation, while it is being read.
type line struct {
	last  *Node // the node that the next move is played from
	begun bool  // last is a move of this line
	// These hold the comments and glyphs that come before the line's first move.
	intro  []string
	glyphs []Glyph
}

// treeBuilder grows a game's tree from the tokens of its movetext.
type treeBuilder struct {
	*reader
	game  *Game
	lines []line // the main line, and then the variations that are open
	moves int
	// numbered says that the last word was a move number alone.
	numbered bool
	// comments are joined once at the end, which keeps the reading linear.
	comments map[*Node][]string
}

// errCut stops the reading of a game's moves at [Options.Plies].
var errCut = errors.New("the game is cut here")

// readMovetext reads up to the result, or else to the next game or the end.
func (r *reader) readMovetext(g *Game, opening []string) error {
	b := treeBuilder{reader: r, game: g, lines: []line{{last: g.root}}, comments: map[*Node][]string{g.root: opening}}
	var err error
	for ended := false; !ended && err == nil; {
		if err = r.peekInMovetext(); err == nil {
			ended, err = b.take(r.token)
		}
	}
	if err = b.finish(err); err != nil {
		return err
	}
	for n, parts := range b.comments {
		n.SetComment(joinComments(parts))
	}
	return nil
}

func joinComments(parts []string) string { return joinCommands(oneSpaced(strings.Join(parts, " "))) }

// finish skips what is left of a game after a cut or an error, and returns the game's error.
func (b *treeBuilder) finish(cause error) error {
	var afterFirstPly *Node
	if first := b.game.root.children; len(first) > 0 {
		afterFirstPly = first[0]
	}
	switch {
	case cause == nil:
		return nil
	case errors.Is(cause, errCut):
		return b.skim(0, afterFirstPly)
	}
	fault := b.placed(cause)
	if b.KeepGoing {
		_ = b.skim(len(b.lines)-1, afterFirstPly) // only a game's first error is reported
	}
	return fault
}

func (b *treeBuilder) line() *line { return &b.lines[len(b.lines)-1] }

func (b *treeBuilder) inVariation() bool { return len(b.lines) > 1 }

// take deals with a token, unless it belongs to the next game.
func (b *treeBuilder) take(t token) (ended bool, err error) {
	if t.endsMovetext() {
		if b.inVariation() {
			return true, b.errUnclosed()
		}
		return true, nil
	}
	b.taken = true
	switch t.kind {
	case commentToken:
		b.note(t.text)
	case openToken:
		b.lines = append(b.lines, line{last: b.line().last.parent})
		if !b.lines[len(b.lines)-2].begun {
			return false, b.keepAsComment(errors.New("a variation comes before the move that it would replace"), "")
		}
	case closeToken:
		if !b.inVariation() {
			return false, errors.New("a ) closes no variation")
		}
		b.closeVariation()
	default:
		return b.takeWord(t.text)
	}
	return false, nil
}

func (b *treeBuilder) errUnclosed() error {
	return fmt.Errorf("a variation before move %d is never closed", b.lines[0].last.position.MoveNumber())
}

// note adds to the comment at the present place.
func (b *treeBuilder) note(parts ...string) {
	if l := b.line(); b.inVariation() && !l.begun {
		l.intro = append(l.intro, parts...)
	} else {
		b.comments[l.last] = append(b.comments[l.last], parts...)
	}
}

// closeVariation returns to the enclosing line. If the variation has no moves, its comments go to that line.
func (b *treeBuilder) closeVariation() {
	unused := b.line().intro
	b.lines = b.lines[:len(b.lines)-1]
	b.note(unused...)
}

// keepAsComment closes a variation that has an error at word, and keeps its text from there on as a comment.
func (b *treeBuilder) keepAsComment(fault error, word string) error {
	b.game.faults = append(b.game.faults, b.placed(fault))
	b.note("(", word)
	for depth := 1; depth > 0; b.taken = true {
		switch err := b.peekInMovetext(); {
		case err != nil:
			return err
		case b.token.endsMovetext():
			return b.errUnclosed()
		case b.token.kind == openToken:
			depth++
		case b.token.kind == closeToken:
			depth--
		}
		b.note(b.token.text)
	}
	b.closeVariation()
	return nil
}

// takeWord reads a result, or a move with any number and glyphs that are attached to it.
func (b *treeBuilder) takeWord(word string) (ended bool, err error) {
	if result, ok := parseResult(word); ok {
		if !b.inVariation() && (result != "*" || b.game.Tag("Result") == "") {
			b.game.SetTag("Result", result)
		}
		return !b.inVariation(), nil
	}
	if b.endsInDoubleForfeit(word) {
		return true, nil
	}
	label, move, glyphs := splitWord(word)
	if b.numbered = label != "" && move == "" && glyphs == nil; !b.inVariation() {
		if ended, err := b.bound(label, move); ended {
			return true, err
		}
	}
	if move != "" {
		if b.moves++; b.moves > maxMoves {
			return false, errTooManyMoves
		}
		switch err := b.play(move); {
		case err != nil && b.inVariation():
			return false, b.keepAsComment(err, word)
		case err != nil:
			return false, err
		}
	}
	l := b.line()
	if l.glyphs = addGlyphs(l.glyphs, glyphs...); l.begun {
		l.last.glyphs, l.glyphs = addGlyphs(l.last.glyphs, l.glyphs...), nil
	}
	return false, nil
}

// endsInDoubleForfeit reports whether a word such as "0-0" is the result, and not castling. For that, the Result tag must be
// a double forfeit, the word must have no move number, and it must come first or last among the moves.
func (b *treeBuilder) endsInDoubleForfeit(word string) bool {
	if b.inVariation() || b.numbered || !isDoubleForfeit(word) || !isDoubleForfeit(b.game.Tag("Result")) {
		return false
	}
	return b.moves == 0 || b.peekInMovetext() == nil && b.token.endsMovetext()
}

// bound reports whether the main line ends before a word with that label and move.
func (b *treeBuilder) bound(label, move string) (ended bool, err error) {
	switch b.numbers.note(label); {
	case move == "":
		return false, nil
	case b.numbers.endsBefore(move, b.line().last):
		b.taken = false
		return true, nil
	case b.Cut && b.numbers.plies > b.Plies:
		return true, errCut
	default:
		return false, nil
	}
}

// prefix matches a move number or a numeric glyph at the start of a word.
var prefix = notation.Pattern(`^(?:\d*[.…]+|\$(\d+)|[1-9]\d*$)`)

// splitWord divides a word into its label, which is what [prefix] matches, its move and its glyphs. Any of them may be
// empty.
func splitWord(word string) (label, move string, glyphs []Glyph) {
	if parts := prefix().FindStringSubmatch(word); parts != nil {
		if number, err := strconv.ParseUint(parts[1], 10, 8); err == nil {
			glyphs = []Glyph{Glyph(number)}
		}
		label, word = parts[0], word[len(parts[0]):]
	}
	switch move, tail := cutSigns(word); {
	case move == "N":
		return label, "", slices.Concat(glyphs, []Glyph{novelty}, readSymbols(tail))
	case notation.IsEnPassant(move):
		return label, "", append(glyphs, readSymbols(tail)...)
	default:
		return label, move, append(glyphs, readSymbols(tail)...)
	}
}

// play adds a move to the present line.
func (b *treeBuilder) play(text string) error {
	l := b.line()
	m, err := movegen.ParseSAN(b.game.Rules(), &l.last.position, text)
	switch {
	case err == nil || !notation.IsPass(text):
	case l.last.takesNullMove():
		m, err = board.Pass, nil
	default:
		err = fmt.Errorf("%w; a side that is in check, threatened or beaten has no null move", err)
	}
	if err != nil {
		return fmt.Errorf("move %s %s: %w", moveNumber(&l.last.position), phrase.Excerpt(text), err)
	}
	l.last, l.begun = l.last.grow(m), true
	l.last.SetIntro(joinComments(l.intro))
	l.intro = nil
	return nil
}
