package pgn

import (
	"slices"
	"strings"

	"conjure/board"
	"conjure/movegen"
)

// Node is a move in a game's tree, with the position after it and its annotations.
type Node struct {
	rules    movegen.Rules
	position board.Position
	move     board.Move
	parent   *Node
	children []*Node

	intro, comment string
	glyphs         []Glyph
}

func newRoot(play *movegen.Game) *Node {
	return &Node{rules: play.Rules(), position: *play.Start()}
}

// Move returns the move that leads here, or [board.NoMove] at the root.
func (n *Node) Move() board.Move { return n.move }

// SAN returns the move as PGN writes it, or "" at the root.
func (n *Node) SAN() string {
	if n.parent == nil {
		return ""
	}
	return movegen.FormatSAN(n.rules, &n.parent.position, n.move)
}

// Position returns a copy of the position after the move.
func (n *Node) Position() *board.Position { return new(n.position) }

// Parent returns the node before the move, or nil at the root.
func (n *Node) Parent() *Node { return n.parent }

// Children returns the next moves. The first goes on with the line, and each of
// the others begins a variation.
func (n *Node) Children() []*Node { return slices.Clone(n.children) }

// Add makes m the last of n's children, and returns its node. The move must be
// legal, or else the error is a [*movegen.MoveError]. [board.Pass] may
// also be a null move by a side that is not threatened.
func (n *Node) Add(m board.Move) (*Node, error) {
	if !n.rules.IsLegal(&n.position, m) && (m != board.Pass || !n.takesNullMove()) {
		return nil, movegen.NewGameAt(n.rules, &n.position).Play(m)
	}
	return n.grow(m), nil
}

// takesNullMove reports whether a null move may be played from n.
func (n *Node) takesNullMove() bool {
	return !n.rules.Assess(&n.position).Has(movegen.Threatened | movegen.Lost)
}

// IsNull reports whether the move is a null move: a pass that the rules do not allow, as analysts write to show a threat.
func (n *Node) IsNull() bool {
	return n.move == board.Pass && !n.rules.IsLegal(&n.parent.position, n.move)
}

// grow is [Node.Add] without the check.
func (n *Node) grow(m board.Move) *Node {
	child := &Node{rules: n.rules, move: m, parent: n}
	n.rules.Play(&child.position, &n.position, m)
	n.children = append(n.children, child)
	return child
}

// Game returns a new game that has played the moves up to n. A [movegen.Game] cannot hold a null move, so if there are any,
// it begins after the last one.
func (n *Node) Game() *movegen.Game {
	var moves []board.Move
	for ; n.parent != nil && !n.IsNull(); n = n.parent {
		moves = append(moves, n.move)
	}
	game := movegen.NewGameAt(n.rules, &n.position)
	for _, m := range slices.Backward(moves) {
		_ = game.Play(m) // only a null move is not legal
	}
	return game
}

// Comment returns the comment after the move, with any commands in it.
func (n *Node) Comment() string { return n.comment }

// SetComment replaces the comment, commands and all. PGN breaks lines where it
// likes, so any run of white space becomes one space.
func (n *Node) SetComment(text string) { n.comment = oneSpaced(text) }

// Intro returns the comment before a move that begins a variation.
func (n *Node) Intro() string { return n.intro }

// SetIntro replaces the comment before the move. Unless the move begins a variation, PGN cannot distinguish this from a
// comment after the previous move.
func (n *Node) SetIntro(text string) { n.intro = oneSpaced(text) }

func oneSpaced(text string) string { return strings.Join(strings.Fields(text), " ") }

// Glyphs returns the move's annotation glyphs.
func (n *Node) Glyphs() []Glyph { return slices.Clone(n.glyphs) }

// SetGlyphs replaces the move's annotation glyphs, keeping each once. Those of
// the root are not written, since it has no move.
func (n *Node) SetGlyphs(glyphs ...Glyph) { n.glyphs = addGlyphs(nil, glyphs...) }
