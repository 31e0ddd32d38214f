// Package sweep moves whole sets of squares about the 8x8 board.
package sweep

import "conjure/board"

// FileA is the squares of the first file.
const FileA board.Bitboard = 0x0101010101010101

// PawnHomes is the squares on which both sides' pawns begin.
const PawnHomes board.Bitboard = 0xff<<8 | 0xff<<48

// Homes returns the squares on which c's pieces begin.
func Homes(c board.Color) board.Bitboard { return 0xffff << (c & 1 * 48) }

// Advance moves every square one rank ahead for c.
func Advance(c board.Color, b board.Bitboard) board.Bitboard {
	if c == board.White {
		return b << 8
	}
	return b >> 8
}

// Beside returns the squares to the left and the right of b.
func Beside(b board.Bitboard) board.Bitboard { return b&^FileA>>1 | b<<1&^FileA }

// Widen returns b and the squares beside it.
func Widen(b board.Bitboard) board.Bitboard { return b | Beside(b) }

// Around returns b and the squares that touch it.
func Around(b board.Bitboard) board.Bitboard { return Widen(b | b<<8 | b>>8) }

// PawnAttacks returns what c's pawns on b would attack.
func PawnAttacks(c board.Color, b board.Bitboard) board.Bitboard { return Advance(c, Beside(b)) }

// Ahead returns all squares in front of b, for c.
func Ahead(c board.Color, b board.Bitboard) board.Bitboard {
	if c == board.White {
		b = b<<8 | b<<16
		b |= b << 16
		return b | b<<32
	}
	b = b>>8 | b>>16
	b |= b >> 16
	return b | b>>32
}

// Files returns the whole files that have a square of b.
func Files(b board.Bitboard) board.Bitboard {
	b |= b >> 32
	b |= b >> 16
	return (b | b>>8) & 0xff * FileA
}
