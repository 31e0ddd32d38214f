package book

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"conjure/eval"
	"conjure/internal/study/review"
	"conjure/movegen"
	"conjure/movegen/pgn"
	"conjure/movegen/symmetry"
)

const event = "Conjure book"

// notes are what a person has added to a move.
type notes struct {
	intro, comment string
	glyphs         []pgn.Glyph
}

// bookCommand matches what the book keeps in a comment: the value, the mover's score with the rest, and White's wins, draws and losses.
var bookCommand = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\[%(?:eval [^\[\]]*|rest (-?\d{1,5})|games (\d{1,9}) (\d{1,9}) (\d{1,9}))\]`)
})

// Read returns the book of a text from [Book.String], to which people may have added moves and notes.
func Read(text io.Reader) (*Book, error) {
	var b *Book
	for game, err := range pgn.Read(text, nil) {
		switch {
		case err != nil:
			return nil, err
		case len(game.Faults()) > 0:
			return nil, game.Faults()[0]
		case b != nil || !strings.Contains(game.Root().Comment(), "[%eval "):
			return nil, fmt.Errorf("line %d: a book is one game, with the scores that \"conjure book\" gives it", game.Line())
		}
		b = New(game.Root().Game())
		b.source = game
		b.placePositions(game.Root())
		scored := map[*position]bool{}
		if err := b.take(game.Root(), b.root, scored); err != nil {
			return nil, err
		}
		b.markAdditions(scored)
	}
	if b == nil {
		return nil, errors.New("there is no game in it")
	}
	return b, nil
}

// placePositions adds the positions of which the text has more than a move that leads there, in the form that it gives them.
// If it goes on from both a position and its mirror image, they stay two, so that the notes of each remain true.
func (b *Book) placePositions(n *pgn.Node) {
	if len(n.Children()) > 0 || strings.Contains(n.Comment(), "[%rest ") {
		b.at(n.Position(), 0)
	}
	for _, child := range n.Children() {
		if !child.IsNull() {
			b.placePositions(child)
		}
	}
}

// markAdditions marks what a person has added as unsearched: positions without a score, and moves without a playout, which
// every move added by Grow has. Such a move's parent is marked too, since its rest score may have come from that move.
func (b *Book) markAdditions(scored map[*position]bool) {
	for _, p := range b.positions {
		p.unsearched = p.unsearched || !scored[p]
		for _, m := range p.moves {
			if m.played() == 0 {
				p.unsearched, m.to.unsearched = true, true
			}
		}
	}
}

// take adds what follows a node, which stands for p, and notes the positions that have a score for the rest.
func (b *Book) take(n *pgn.Node, p *position, scored map[*position]bool) error {
	for _, fields := range bookCommand().FindAllStringSubmatch(n.Comment(), -1) {
		if rest, err := strconv.Atoi(fields[1]); err == nil && !p.closed {
			p.rest, scored[p] = min(max(eval.Score(rest), -eval.WinIn(1)), eval.WinIn(1)), true
		}
	}
	for _, child := range n.Children() {
		if child.IsNull() {
			return fmt.Errorf("a book has no null moves, but there is one in %s", movegen.FormatFEN(b.rules, &p.Position))
		}
		m := b.add(p, child.Move(), p.rest)
		m.notes = notes{m.notes.intro + " " + child.Intro(), m.notes.comment + " " + userComment(child), append(m.notes.glyphs, child.Glyphs()...)}
		for _, fields := range bookCommand().FindAllStringSubmatch(child.Comment(), -1) {
			for i, count := range fields[2:] {
				games, _ := strconv.Atoi(count) // absent is 0
				m.games[2-i] += games
			}
		}
		if err := b.take(child, m.to, scored); err != nil {
			return err
		}
	}
	return nil
}

// userComment returns a comment without the book's commands.
func userComment(n *pgn.Node) string { return bookCommand().ReplaceAllString(n.Comment(), "") }

// Start returns the game at the book's first position.
func (b *Book) Start() *movegen.Game { return movegen.NewGameAt(b.rules, &b.root.Position) }

// String returns the book as one game of PGN, with the best move first in every position. Where lines transpose, only the cheapest is continued.
func (b *Book) String() string {
	b.propagate()
	b.findPaths(false)
	game := pgn.NewGame(b.Start())
	for name, value := range b.source.Tags() {
		game.SetTag(name, value)
	}
	game.SetTag("Result", "*")
	game.Root().SetComment(userComment(b.source.Root()))
	b.root.write(game.Root(), true)
	return game.String()
}

func (p *position) write(n *pgn.Node, goesOn bool) {
	if max(p.value, -p.value) != eval.WinIn(0) {
		n.SetEval(review.ForWhite(p.value, p.SideToMove()))
	}
	if !goesOn {
		return
	}
	if !p.closed {
		n.SetComment(fmt.Sprintf("%s [%%rest %d]", n.Comment(), p.rest))
	}
	for _, m := range p.moves {
		child, _ := n.Add(m.Move) // it is legal
		child.SetIntro(m.notes.intro)
		child.SetGlyphs(m.notes.glyphs...)
		child.SetComment(fmt.Sprintf("%s [%%games %d %d %d]", m.notes.comment, m.games[2], m.games[1], m.games[0]))
		m.to.write(child, m.to.via == m)
	}
}

// MainLine returns the best play in SAN, and its value for White.
func (b *Book) MainLine() (line []string, value pgn.Eval) {
	b.propagate()
	var seen []*position
	for p, game := b.root, b.Start(); len(p.moves) > 0 && !slices.Contains(seen, p); p = p.moves[0].to {
		m := p.moves[0].Move
		if game.Position().Key() != p.Key() {
			m = symmetry.MirrorMove(b.rules, m)
		}
		line, seen = append(line, movegen.FormatSAN(b.rules, game.Position(), m)), append(seen, p)
		_ = game.Play(m) // it is legal
	}
	return line, review.ForWhite(b.root.value, b.root.SideToMove())
}
