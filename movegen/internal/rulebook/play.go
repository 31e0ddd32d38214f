package rulebook

import "conjure/board"

// Play stores in next the position after m; next may be p.
func (b *Book) Play(next, p *board.Position, m board.Move) {
	*next = *p
	if m == board.Pass {
		next.EndTurn(false)
		return
	}
	us, progress, passed := p.SideToMove(), b.resetsClock(p, m), b.passedSquare(p, m)
	if p.Castling() != 0 {
		// A home matters only once its own piece has left the reserve, and a piece that is created elsewhere has left its home.
		disturbed := (m.From().Bitboard() | m.To().Bitboard()) &^ p.Reserve()
		if m.Type() == board.Creation && m.From() != m.To() {
			disturbed |= m.From().Bitboard()
		}
		LoseCastling(next, b.Castling.Moves, disturbed)
	}
	if b.rearrange(next, m); m.Promotion() != board.NoKind {
		b.notePromotions(next, us, next.Promotions(us)|m.Promotion().Set())
	}
	if next.EndTurn(progress); passed != board.NoSquare {
		b.offerEnPassant(next, passed)
	}
}

// rearrange does what m does to the pieces, on the board and off it. It leaves the rights, the counters and the turn.
func (b *Book) rearrange(p *board.Position, m board.Move) {
	from, to, piece := m.From(), m.To(), board.NewPiece(p.SideToMove(), m.Kind())
	if p.At(to) != board.NoPiece {
		b.capture(p, to)
	}
	switch m.Type() {
	case board.Creation:
		p.SetReserve(p.Reserve() &^ from.Bitboard())
	case board.Drop:
		p.AddToHand(piece, -1)
	default:
		if mover := p.Remove(from); m.Kind() == board.NoKind {
			piece = mover
		}
	}
	switch p.Put(piece, to); {
	case m.Type() == board.EnPassant:
		b.capture(p, b.behind(p.SideToMove(), to))
	case m.Type() == board.Castling:
		c := b.castlingTo(to)
		p.Put(p.Remove(c.Rook), c.RookTo)
	case b.Summoning.Enabled:
		b.finishCrossing(p, m)
	}
}
