package chessfree60

import "conjure/board"

// Play stores in next the position after m; next may be p.
func (r *Generator) Play(next, p *board.Position, m board.Move) {
	*next = *p
	if m == board.Pass {
		next.EndTurn(false)
		return
	}
	from, to, us := m.From(), m.To(), next.SideToMove()
	captures := next.At(to) != board.NoPiece
	if captures {
		next.Remove(to)
	}
	mover := board.NewPiece(us, board.King)
	if m.Type() == board.Drop {
		next.AddToHand(mover, -1)
	} else {
		mover = next.Remove(from)
	}
	promotion := m.Promotion()
	if promotion != board.NoKind {
		mover = board.NewPiece(us, promotion)
		r.choosePromotions(next, us, next.Promotions(us)|promotion.Set())
	}
	next.Put(mover, to)

	turned := next.Turned() &^ (from.Bitboard() | to.Bitboard())
	if next.Turned().Has(from) {
		turned |= to.Bitboard()
	}
	if m.Summon() != board.NoKind {
		summoned := board.NewPiece(us, m.Summon())
		next.AddToHand(summoned, -1)
		next.Put(summoned, m.SummonSquare())
		turned |= m.SummonSquare().Bitboard() & r.halves[us.Other()&1]
		run := 0
		if mover.Kind() == board.Rook && next.HandSize(us) > 0 {
			run = next.RookRun(us) + 1
		}
		next.SetRookRun(us, run)
	}
	next.SetTurned(r.settleFacings(next, us, turned))
	next.EndTurn(captures || promotion|m.Summon() != board.NoKind)
}

// settleFacings corrects c's part of a set of turned pieces: a piece on a back
// row faces the other, and once the lineup is empty only pawns keep a facing.
func (r *Generator) settleFacings(p *board.Position, c board.Color, turned board.Bitboard) board.Bitboard {
	ours := p.ByColor(c)
	turned = turned&^(ours&r.backRows[c&1]) | ours&r.backRows[c.Other()&1]
	if p.HandSize(c) == 0 {
		turned &^= ours &^ p.ByKind(board.Pawn)
	}
	return turned
}

// choosePromotions records c's set of promotions, which starts afresh when full.
func (r *Generator) choosePromotions(p *board.Position, c board.Color, chosen board.KindSet) {
	if chosen == r.promotions {
		chosen = 0
	}
	p.SetPromotions(c, chosen)
}
