// Package insight computes features that a player sees at a glance, such as hanging pieces, an attack on the king, or a
// passed pawn that cannot be caught. They are inputs of the networks, which would need many times as many games to learn
// them. The meaning of each bit is part of the networks' file format.
package insight

import "conjure/board"

// facts is a row of binary features. Each method shifts more of them in at the low end.
type facts board.Bitboard

// whether adds one bit.
func (f facts) whether(holds bool) facts {
	var bit facts
	if holds {
		bit = 1
	}
	return f<<1 | bit
}

// thermometer returns the number that has its lowest n bits set, up to most of them. n is below 64.
func thermometer(n, most int) facts { return (1<<(n&63) - 1) & (1<<(most&63) - 1) }

// then adds a field of the given width that was made elsewhere.
func (f facts) then(field facts, width int) facts { return f<<(width&63) | field }

// tally adds n, which is below 64, as a thermometer code: a field that is most bits wide, with its lowest n bits set. So what the network learns
// about a small n also applies to a larger one.
func (f facts) tally(n, most int) facts { return f<<(most&63) | thermometer(n, most) }

// count is tally for the number of squares in a set.
func (f facts) count(squares board.Bitboard, most int) facts { return f.tally(squares.Count(), most) }

// level adds n as a one-hot code: a field that is most bits wide, with only its nth bit set. It suits numbers that are often
// large, for which a tally would make the network add many rows.
func (f facts) level(n, most int) facts {
	return f<<(most&63) | (thermometer(n, most)+1)>>1
}

// oneIfAny returns 1 if there are any squares, and otherwise 0. It needs neither a branch nor a count.
func oneIfAny(squares board.Bitboard) board.Bitboard { return (squares | -squares) >> 63 }
