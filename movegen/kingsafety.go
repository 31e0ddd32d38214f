package movegen

import "conjure/board"

// kingSafety holds what check and pins allow the pieces other than the king.
//
// The pin masks are unions of the lines from the king to each pinner. One mask
// serves all pins of a kind, because no rook move leads from one rank-or-file
// line through the king onto another, and no bishop move between its diagonals.
type kingSafety struct {
	answers      board.Bitboard // where a move must end; everywhere if not in check
	straightPins board.Bitboard
	diagonalPins board.Bitboard
}

// examine finds the checks and pins on a king by the enemy's pieces, which are
// theirs. leapers are the pawns and knights among them that attack it.
func (k *kingSafety) examine(g *board.Geometry, king board.Square, leapers, straight, diagonal, theirs, occupied board.Bitboard) {
	k.answers = everywhere
	if leapers != 0 {
		k.answers = leapers
		if leapers.Rest() != 0 {
			k.answers = 0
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
			k.answers &= line
		case blockers.Rest()|blockers&theirs != 0:
		case straight.Has(sniper):
			k.straightPins |= line
		default:
			k.diagonalPins |= line
		}
	}
}

func (k *kingSafety) pinned() board.Bitboard { return k.straightPins | k.diagonalPins }

// rookMoves returns the attacks along ranks and files that the pins allow.
func (k *kingSafety) rookMoves(g *board.Geometry, from board.Square, occupied board.Bitboard) board.Bitboard {
	return g.RookAttacks(from, occupied) & allowed(from, k.straightPins, k.diagonalPins)
}

// bishopMoves returns the attacks along diagonals that the pins allow.
func (k *kingSafety) bishopMoves(g *board.Geometry, from board.Square, occupied board.Bitboard) board.Bitboard {
	return g.BishopAttacks(from, occupied) & allowed(from, k.diagonalPins, k.straightPins)
}

// allowed returns where a piece may go in one kind of direction, given the pin
// lines of that kind and of the other.
func allowed(from board.Square, along, across board.Bitboard) board.Bitboard {
	switch {
	case across.Has(from):
		return 0
	case along.Has(from):
		return along
	default:
		return everywhere
	}
}

func kingSquare(p *board.Position, c board.Color) board.Square {
	return p.Pieces(c, board.King).First()
}
