package tuned

import "conjure/board"

// KingSafety holds what check and pins allow the pieces other than the king.
//
// The pin masks are unions of the lines from the king to each pinner. One mask
// serves all pins of a kind, because no rook move leads from one rank-or-file
// line through the king onto another, and no bishop move between its diagonals.
type KingSafety struct {
	Answers      board.Bitboard // where a move must end; everywhere if not in check
	StraightPins board.Bitboard
	DiagonalPins board.Bitboard
}

// Examine finds the checks and pins on a king by the enemy's pieces, which are
// theirs. leapers are the pawns and knights among them that attack it.
func (k *KingSafety) Examine(g *board.Geometry, king board.Square, leapers, straight, diagonal, theirs, occupied board.Bitboard) {
	k.Answers = board.Everywhere
	if leapers != 0 {
		k.Answers = leapers
		if leapers.Rest() != 0 {
			k.Answers = 0
		}
	}
	straight &= g.RookRays(king) & theirs
	diagonal &= g.BishopRays(king) & theirs
	for snipers := straight | diagonal; snipers != 0; snipers = snipers.Rest() {
		sniper := snipers.First()
		between := g.Between(king, sniper)
		line, blockers := between|sniper.Bitboard(), between&occupied
		switch {
		case blockers == 0:
			k.Answers &= line
		case blockers.Rest()|blockers&theirs != 0:
		case straight.Has(sniper):
			k.StraightPins |= line
		default:
			k.DiagonalPins |= line
		}
	}
}

// Pinned returns the squares of all the pin lines.
func (k *KingSafety) Pinned() board.Bitboard { return k.StraightPins | k.DiagonalPins }

// RookMoves returns the attacks along ranks and files that the pins allow.
func (k *KingSafety) RookMoves(g *board.Geometry, from board.Square, occupied board.Bitboard) board.Bitboard {
	return g.RookAttacks(from, occupied) & Allowed(from, k.StraightPins, k.DiagonalPins)
}

// BishopMoves returns the attacks along diagonals that the pins allow.
func (k *KingSafety) BishopMoves(g *board.Geometry, from board.Square, occupied board.Bitboard) board.Bitboard {
	return g.BishopAttacks(from, occupied) & Allowed(from, k.DiagonalPins, k.StraightPins)
}

// Allowed returns where a piece may go in one kind of direction, given the pin
// lines of that kind and of the other.
func Allowed(from board.Square, along, across board.Bitboard) board.Bitboard {
	switch {
	case across.Has(from):
		return 0
	case along.Has(from):
		return along
	default:
		return board.Everywhere
	}
}

// KingSquare returns where c's king stands, or [board.NoSquare].
func KingSquare(p *board.Position, c board.Color) board.Square {
	return p.Pieces(c, board.King).First()
}
