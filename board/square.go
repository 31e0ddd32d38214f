// Package board holds what every game shares: squares, bitboards, the board
// geometries with their attack tables, pieces, moves and positions. It knows
// no rules; package movegen does.
package board

import "math/bits"

// Square is a bit index, 0 to 63. Its file and rank depend on the [Geometry].
type Square uint8

// NoSquare stands for the absence of a square.
const NoSquare Square = 64

// Bitboard returns the set that holds s alone. s must not be [NoSquare].
func (s Square) Bitboard() Bitboard { return 1 << (s & 63) }

// Bitboard is a set of squares, one bit for each.
type Bitboard uint64

// Everywhere is the set of all 64 squares, on the board or not.
const Everywhere = ^Bitboard(0)

// Has reports whether s is in the set.
func (b Bitboard) Has(s Square) bool { return b&(1<<(s&63)) != 0 }

// Count returns the number of squares in the set.
func (b Bitboard) Count() int { return bits.OnesCount64(uint64(b)) }

// First returns the lowest square of the set, or [NoSquare] if it is empty.
func (b Bitboard) First() Square { return Square(bits.TrailingZeros64(uint64(b))) }

// Rest returns the set without its lowest square. A loop over a set reads
//
//	for ; b != 0; b = b.Rest() { use(b.First()) }
func (b Bitboard) Rest() Bitboard { return b & (b - 1) }
