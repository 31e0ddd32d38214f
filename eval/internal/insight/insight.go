// Package insight works out what a player sees at a glance: pieces in peril, a king
// under siege, a runner that cannot be caught. These are inputs of the networks, which
// would need many times the games to find them out. What each bit means is part of
// the networks' file format.
package insight

import "conjure/board"

// facts is a row of bits. Each method shifts some more in at the low end.
type facts board.Bitboard

// whether adds one bit.
func (f facts) whether(holds bool) facts {
	var bit facts
	if holds {
		bit = 1
	}
	return f<<1 | bit
}

// tally adds most bits, with one set for each of n, so that what is learnt of a few counts for many.
func (f facts) tally(n, most int) facts { return f<<(most&63) | (1<<(min(n, most)&63) - 1) }

// count is tally for the number of some squares.
func (f facts) count(squares board.Bitboard, most int) facts { return f.tally(squares.Count(), most) }

// level adds most bits, with only the nth set. It suits numbers that are often large, for which a tally has many rows to add.
func (f facts) level(n, most int) facts { return f<<(most&63) | 1<<(min(n, most)&63)>>1 }
