// Package rulebook plays any game that package design describes. It follows docs/rules.md, with a file for
// each mechanic, and its comments give the numbers that the rules have there.
//
// Moves are found by sifting. A piece begins with every square as a target, and each rule in turn takes
// some away, through [turn.keep] or [turn.refuse], with the words for its refusal beside it. To explain
// a move, the same rules sift its one target, and the rule that takes it away is the reason.
//
// Nothing here allocates, but for the words of a refusal.
package rulebook

import (
	"conjure/board"
	"conjure/movegen/internal/design"
	"conjure/movegen/internal/movelist"
)

// Book is a game with the tables that play it. It is immutable and safe for concurrent use.
// Its methods keep the promises of movegen.Rules.
type Book struct {
	*design.Game
	g *board.Geometry

	// moves and captures hold the leaps from each square, by the side whose way the piece faces, and by kind.
	moves, captures [2][8][64]board.Bitboard
	// kinds lists the army. leapers, straight and diagonal list the kinds that capture in each manner.
	kinds, leapers, straight, diagonal []board.Kind

	// rows holds each side's rows, counted from 0 at its back row.
	rows [2][16]board.Bitboard
	// halves holds each side's rows up to the middle. On a board with a middle row, that is in neither.
	halves [2]board.Bitboard

	reserves reserves
	// gates are the squares that are open to a summoned piece.
	gates board.Bitboard
	// lineups holds every lineup that can arise.
	lineups [][8]int
}

// New returns the rulebook of a game.
func New(game *design.Game) *Book {
	b := &Book{Game: game, g: game.Geometry()}
	for row := range b.g.Ranks() {
		b.rows[board.White][row], b.rows[board.Black][row] = b.g.RankMask(row), b.g.RankMask(b.g.Ranks()-1-row)
		if row < b.g.Ranks()/2 {
			b.halves[board.White] |= b.rows[board.White][row]
			b.halves[board.Black] |= b.rows[board.Black][row]
		}
	}
	b.tabulateArmy()
	b.tabulateHomes()
	b.tabulateSummons()
	return b
}

// backRow returns the row nearest to c.
func (b *Book) backRow(c board.Color) board.Bitboard { return b.rows[c&1][0] }

// Generate lists a set of the legal moves.
func (b *Book) Generate(p *board.Position, set movelist.Set, buffer *movelist.Buffer) []board.Move {
	var out movelist.Sink
	out.List(set, buffer)
	b.generate(p, &out)
	return out.Listed()
}

// Count returns the number of legal moves.
func (b *Book) Count(p *board.Position) int {
	out := movelist.Counting()
	b.generate(p, &out)
	return out.Count
}

// CountTwoPlies returns the sum of Count after every legal move.
func (b *Book) CountTwoPlies(p *board.Position, buffer *movelist.Buffer) (leaves int) {
	var next board.Position
	for _, m := range b.Generate(p, movelist.All, buffer) {
		b.Play(&next, p, m)
		leaves += b.Count(&next)
	}
	return leaves
}

// IsLegal reports whether m, which may be any value, is a legal move.
func (b *Book) IsLegal(p *board.Position, m board.Move) bool {
	var room movelist.Siblings
	out := movelist.Probing(m, &room)
	b.generate(p, &out)
	return out.Found(m)
}

// generate gives out the legal moves that it selects, or else a forced pass.
func (b *Book) generate(p *board.Position, out *movelist.Sink) {
	if b.defeat(p) != "" {
		return
	}
	t := b.newTurn(p, out)
	if t.generate(); out.MayPass() && b.passesWhenStuck(p) && (out.Set == movelist.All || b.isStuck(p)) {
		out.AddPass()
	}
}
