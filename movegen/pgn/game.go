// Package pgn reads and writes games of all the variants in Portable Game
// Notation. A [Game] is a tree of moves, which keeps variations, comments,
// annotation glyphs and commands such as [%clk 0:05:00] from [Read] to
// [Game.String].
package pgn

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"conjure/board"
	"conjure/movegen"
)

// tag is one line of a game's header.
type tag struct{ name, value string }

// Game is a header of tags and a tree of moves. It is not safe to change one
// while another goroutine uses it.
type Game struct {
	tags   []tag
	index  map[string]int // into tags, by the name in lower case
	root   *Node
	faults []error
	line   int
}

// NewGame returns a game without tags, whose start and main line are those of play.
func NewGame(play *movegen.Game) *Game {
	g := &Game{root: newRoot(play)}
	last := g.root
	for _, m := range play.Moves() {
		last = last.grow(m)
	}
	return g
}

// Rules returns the game's variant.
func (g *Game) Rules() movegen.Rules { return g.root.rules }

// Root returns the node of the start position. Its comment comes before the first move.
func (g *Game) Root() *Node { return g.root }

// MainLine yields the node of each move that was played, in order.
func (g *Game) MainLine() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for n := g.root; len(n.children) > 0 && yield(n.children[0]); {
			n = n.children[0]
		}
	}
}

// End returns the last node of the main line, which is the root if there is no move.
func (g *Game) End() *Node {
	end := g.root
	for n := range g.MainLine() {
		end = n
	}
	return end
}

// Line returns the line, from 1, at which the game begins in the text that it was read from, or else 0.
func (g *Game) Line() int { return g.line }

// Faults returns an [*Error] for each variation that [Read] could not play to its end. The rest of such a variation is kept
// as a comment.
func (g *Game) Faults() []error { return slices.Clone(g.faults) }

// Tags yields the name and the value of each tag, in the order in which they came.
func (g *Game) Tags() iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		for _, t := range g.tags {
			if !yield(t.name, t.value) {
				return
			}
		}
	}
}

// Tag returns the value of the tag with that name in any case, or "".
func (g *Game) Tag(name string) string {
	if i, ok := g.index[strings.ToLower(name)]; ok {
		return g.tags[i].value
	}
	return ""
}

// SetTag replaces or adds a tag.
func (g *Game) SetTag(name, value string) {
	key := strings.ToLower(name)
	if i, ok := g.index[key]; ok {
		g.tags[i].value = value
		return
	}
	if g.index == nil {
		g.index = map[string]int{}
	}
	g.index[key] = len(g.tags)
	g.tags = append(g.tags, tag{name, value})
}

// DoubleForfeit is the result of a game that both sides have lost, as tournament software writes it.
const DoubleForfeit = "0-0"

// Result returns "1-0", "0-1", "1/2-1/2", "*" or [DoubleForfeit]. That is the Result tag
// if it is one of them, since a game can end by resignation or on time, and otherwise
// what the rules say of the main line.
func (g *Game) Result() string {
	if result, ok := parseResult(g.Tag("Result")); ok {
		return result
	}
	if isDoubleForfeit(g.Tag("Result")) {
		return DoubleForfeit
	}
	return g.End().Game().Result().Score()
}

// isDoubleForfeit is separate from [parseResult], because among the moves "0-0" usually means castling.
func isDoubleForfeit(text string) bool {
	return resultSpellings.Replace(withoutBlanks(text)) == DoubleForfeit
}

var resultSpellings = strings.NewReplacer("½", "1/2", "0.5", "1/2", "–", "-", "—", "-", "−", "-", ":", "-")

// parseResult returns the standard spelling of a game's result.
func parseResult(text string) (result string, ok bool) {
	switch text = resultSpellings.Replace(withoutBlanks(text)); text {
	case "1-0", "0-1", "1/2-1/2", "*":
		return text, true
	case "1/2":
		return "1/2-1/2", true
	default:
		return "", false
	}
}

func withoutBlanks(text string) string {
	if !strings.ContainsFunc(text, isBlank) {
		return text
	}
	return strings.Join(strings.FieldsFunc(text, isBlank), "")
}

// moveNumber returns "12." for White's move or "12..." for Black's.
func moveNumber(p *board.Position) string {
	if p.SideToMove() == board.White {
		return fmt.Sprintf("%d.", p.MoveNumber())
	}
	return fmt.Sprintf("%d...", p.MoveNumber())
}
