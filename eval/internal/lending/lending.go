// Package lending finds the powers that pieces have borrowed, which both the
// handcrafted evaluation and the networks' inputs look at.
package lending

import (
	"conjure/board"
	"conjure/movegen"
)

// Covers is what each colour may borrow.
type Covers [2]movegen.Cover

// Compute sets c for a position of a game that has [movegen.Lending].
func (c *Covers) Compute(rules movegen.Rules, p *board.Position) {
	white, black := movegen.Lenders(rules, p, board.White), movegen.Lenders(rules, p, board.Black)
	c[board.White].Compute(p, white)
	if black == white {
		c[board.Black] = c[board.White]
	} else {
		c[board.Black].Compute(p, black)
	}
}
