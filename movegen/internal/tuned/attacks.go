// Package tuned holds what the tuned generators share. Each of those, in a package below this one, is an
// accelerator: it plays one family of built-in games as package rulebook would, only faster.
//
// A tuned generator yields only legal moves, from check and pin masks. It leaves rare moves, reasons
// and validation to the rulebook. The conformance suite holds it to the rulebook.
package tuned

import (
	"math/bits"

	"conjure/board"
)

func kingAttacks(g *board.Geometry, from board.Bitboard) (attacked board.Bitboard) {
	for ; from != 0; from = from.Rest() {
		attacked |= g.KingAttacks(from.First())
	}
	return attacked
}

// DiagonalSliders returns the bishops and queens of both sides.
func DiagonalSliders(p *board.Position) board.Bitboard {
	return p.ByKind(board.Bishop) | p.ByKind(board.Queen)
}

// StraightSliders returns the rooks and queens of both sides.
func StraightSliders(p *board.Position) board.Bitboard {
	return p.ByKind(board.Rook) | p.ByKind(board.Queen)
}

// PieceAttacks returns what pieces of one side attack, pawns aside. It goes kind by kind, since a switch on each piece's kind would be mispredicted.
func PieceAttacks(g *board.Geometry, p *board.Position, pieces, occupied board.Bitboard) board.Bitboard {
	return kingAttacks(g, pieces&p.ByKind(board.King)) | g.AllKnightAttacks(pieces&p.ByKind(board.Knight)) |
		g.AllBishopAttacks(pieces&DiagonalSliders(p), occupied) | g.AllRookAttacks(pieces&StraightSliders(p), occupied)
}

// SliderAttacks reports whether a rook, bishop or queen among pieces attacks s.
func SliderAttacks(g *board.Geometry, p *board.Position, s board.Square, pieces, occupied board.Bitboard) bool {
	return (g.RookAttacks(s, occupied)&StraightSliders(p)|g.BishopAttacks(s, occupied)&DiagonalSliders(p))&pieces != 0
}

// Shift moves every square by a step. Nothing may be moved off the board.
func Shift(b board.Bitboard, step int) board.Bitboard {
	return board.Bitboard(bits.RotateLeft64(uint64(b), step))
}
