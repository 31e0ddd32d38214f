package chessfree60

import "conjure/board"

// Play stores in next the position after m; next may be p. It leaves to the rulebook every move that does more than carry a piece.
func (r *Generator) Play(next, p *board.Position, m board.Move) {
	from, to, us := m.From(), m.To(), p.SideToMove()
	if m != board.NewMove(board.Normal, from, to, board.NoKind) {
		r.Rules.Play(next, p, m)
		return
	}
	*next = *p
	captures := next.At(to) != board.NoPiece
	if captures {
		next.Remove(to)
	}
	mover := next.Remove(from)
	next.Put(mover, to)

	// The piece keeps its facing, unless it is on a back row or its facing no longer matters.
	turned := next.Turned() &^ (from.Bitboard() | to.Bitboard())
	if mover.Kind() == board.Pawn || next.HandSize(us) > 0 {
		turned |= (next.Turned()>>from&1<<to)&^r.backRows[us] | to.Bitboard()&r.backRows[us.Other()&1]
	}
	next.SetTurned(turned)
	next.EndTurn(captures)
}
