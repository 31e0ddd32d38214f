package creation

import "conjure/board"

// castlingHomes are the homes of the kings and rooks.
const castlingHomes = kingHomes | (fileA|fileH)&backRanks

// Play stores in next the position after m; next may be p.
func (r *Generator) Play(next, p *board.Position, m board.Move) {
	*next = *p
	if m == board.Pass {
		next.EndTurn(false)
		return
	}
	from, to, us := m.From(), m.To(), next.SideToMove()
	// A home matters for castling only once its own piece has left the reserve.
	disturbed := (from.Bitboard() | to.Bitboard()) &^ next.Reserve()
	captures := next.At(to) != board.NoPiece
	if captures {
		next.Remove(to)
	}

	var mover board.Piece
	if m.Type() == board.Creation {
		next.SetReserve(next.Reserve() &^ from.Bitboard())
		if from != to {
			disturbed |= from.Bitboard()
		}
	} else {
		mover = next.Remove(from)
	}
	if m.Kind() != board.NoKind {
		next.Put(board.NewPiece(us, m.Kind()), to)
	} else {
		next.Put(mover, to)
	}

	switch m.Type() {
	case board.EnPassant:
		next.Remove(to - board.Square(forward(us)))
	case board.Castling:
		rook := ownSquare(us, kingsideRookHome)
		if to < from {
			rook = ownSquare(us, queensideRookHome)
		}
		next.Put(next.Remove(rook), (from+to)/2)
	default:
	}
	if disturbed&castlingHomes != 0 {
		loseCastling(next, disturbed)
	}
	next.EndTurn(captures || mover.Kind() <= board.Pawn)

	const doubleStep = 16
	if mover.Kind() == board.Pawn && from^to == doubleStep {
		passed := (from + to) / 2
		if pawnsAttacking(next, passed) != 0 && enPassantCapturers(next, passed) != 0 {
			next.SetEnPassant(passed)
		}
	}
}

// loseCastling takes away the rights that need one of the disturbed homes.
func loseCastling(p *board.Position, disturbed board.Bitboard) {
	rights := p.Castling()
	for i := range castlings {
		if disturbed.Has(castlings[i].King) || disturbed.Has(castlings[i].Rook) {
			rights &^= 1 << i
		}
	}
	p.SetCastling(rights)
}
