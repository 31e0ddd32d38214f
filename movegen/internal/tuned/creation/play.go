package creation

import "conjure/board"

// castlingHomes are the homes of the kings and rooks.
const castlingHomes = kingHomes | (fileA|fileH)&backRanks

// Play stores in next the position after m; next may be p. It leaves to the rulebook all that bears on castling or en passant.
func (r *Generator) Play(next, p *board.Position, m board.Move) {
	const doubleStep = 16
	from, to, us := m.From(), m.To(), p.SideToMove()
	mover, creates := p.At(from), m.Type() == board.Creation
	if m.Type() != board.Normal && !creates || p.Castling() != 0 && (from.Bitboard()|to.Bitboard())&castlingHomes != 0 ||
		mover.Kind() == board.Pawn && from^to == doubleStep && besideOnRank(to.Bitboard())&p.Pieces(us.Other(), board.Pawn) != 0 {
		r.Rules.Play(next, p, m)
		return
	}
	*next = *p
	captures := next.At(to) != board.NoPiece
	if captures {
		next.Remove(to)
	}
	if creates {
		next.SetReserve(next.Reserve() &^ from.Bitboard())
	} else {
		next.Remove(from)
	}
	if m.Kind() != board.NoKind {
		next.Put(board.NewPiece(us, m.Kind()), to)
	} else {
		next.Put(mover, to)
	}
	next.EndTurn(captures || creates || mover.Kind() == board.Pawn)
}
