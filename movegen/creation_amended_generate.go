package movegen

import "conjure/board"

func (r *amendedCreation) generate(p *board.Position, s *sink) {
	if r.hasNoKingSquare(p) {
		return
	}
	var room MoveBuffer
	candidates := sink{moves: room.moves[:], from: s.from, to: s.to, set: s.set}
	r.generateCandidates(p, &candidates)
	doubtful := r.doubtfulOrigins(p)
	for _, m := range candidates.listed() {
		switch {
		case r.amends(noDoubleStep) && isDoubleStep(p, m):
		case m.Type() == board.Creation && !r.openFrom(m.From(), p.Occupied()).Has(m.To()):
		case (doubtful.Has(m.From()) || m.Type() == board.EnPassant) && !r.isSafe(p, m):
		default:
			s.add(m)
		}
	}
	if !bothKingsInPlay(p) && s.mayPass() && (s.set == All || r.IsLegal(p, board.Pass)) {
		s.addPass()
	}
}

// generateCandidates adds the moves that have the right shape, whatever they do to a king.
func (r *amendedCreation) generateCandidates(p *board.Position, s *sink) {
	g, us := board.Orthodox(), p.SideToMove()
	occupied, victims := p.Occupied(), p.ByColor(us.Other())&^p.ByKind(board.King)
	targets, ours, homes := s.targets(victims, ^occupied), p.ByColor(us)&s.from, reserveOf(p, us)&s.from
	if kingIsDue(p, us) {
		ours, homes = 0, homes&kingHomes
	}
	for rest := homes & backRanks; rest != 0; rest = rest.Rest() {
		s.addEach(creationFrom(rest.First()), r.entries(p, rest.First())&targets)
	}
	generateCreations(p, s, homes&^backRanks, targets, occupied)

	unpinned := kingSafety{answers: everywhere}
	generatePieces(g, p, s, &unpinned, ours, targets, occupied)
	generatePawns(p, s, &unpinned, ours&p.ByKind(board.Pawn), victims, occupied)
	if to := p.EnPassant(); to != board.NoSquare && s.targets(to.Bitboard(), 0) != 0 {
		s.addEnPassants(pawnsAttacking(p, to)&ours, to)
	}
	if king := kingSquare(p, us); ours&p.ByKind(board.King) != 0 {
		s.addEach(origin(king), g.KingAttacks(king)&targets)
		r.generateCastlings(p, s, king)
	}
}

// generateCastlings adds those that are legal as far as the king's first step.
func (r *amendedCreation) generateCastlings(p *board.Position, s *sink, king board.Square) {
	us := p.SideToMove()
	for i, c := range &castlings {
		if p.Castling()&rightsOf(us)&(1<<i) != 0 && !p.Reserve().Has(c.rook) && board.Orthodox().Between(king, c.rook)&p.Occupied() == 0 &&
			s.targets(0, c.kingTo.Bitboard()) != 0 && !r.isExposed(p, us) && r.isSafe(p, origin(king)|board.Move(c.rookTo)) {
			s.add(board.NewMove(board.Castling, king, c.kingTo, board.NoKind))
		}
	}
}

// openFrom returns the squares to which what stands on a home leaves its piece free to go.
func (d *description) openFrom(home board.Square, occupied board.Bitboard) board.Bitboard {
	open := everywhere
	if occupied.Has(home) && d.amends(homeBlocks) {
		open = home.Bitboard()
	}
	if occupied.Has(home) && d.amends(noHomeCaptures) {
		open &^= home.Bitboard()
	}
	return open
}

func (r *amendedCreation) entries(p *board.Position, home board.Square) board.Bitboard {
	g, piece, squares := board.Orthodox(), Native(home), r.creationRules.entries(p, home)
	switch kind, c := piece.Kind(), piece.Color(); {
	case kind == board.Knight && r.amends(noKnightsOnSecondRank):
		squares &^= ownRank(c, 2)
	case (kind == board.Rook || kind == board.Queen) && r.amends(farSideways):
		squares |= g.RookAttacks(home, p.Occupied()) & ownRank(c, 1) &^ p.ByColor(c)
	}
	return squares & r.openFrom(home, p.Occupied())
}

// doubtfulOrigins returns the squares and homes from which a move might expose a king.
func (r *amendedCreation) doubtfulOrigins(p *board.Position) board.Bitboard {
	g, us := board.Orthodox(), p.SideToMove()
	switch {
	case !bothKingsInPlay(p) && !r.amends(loneKingImmune):
		return 0
	case !bothKingsInPlay(p) || r.isExposed(p, us):
		return everywhere
	}
	king := kingSquare(p, us)
	shields := g.RookAttacks(king, p.Occupied()) | g.BishopAttacks(king, p.Occupied()) | reserveOf(p, us.Other())
	return (shields | king.Bitboard()) & p.ByColor(us)
}

func (r *amendedCreation) isSafe(p *board.Position, m board.Move) bool {
	var next board.Position
	r.creationRules.Play(&next, p, m)
	return !r.isExposed(&next, p.SideToMove())
}

// isExposed reports whether c may not end a turn so: it is in check, or an immune lone king is attacked.
func (r *amendedCreation) isExposed(p *board.Position, c board.Color) bool {
	g := board.Orthodox()
	if !bothKingsInPlay(p) {
		lone := p.ByKind(board.King)
		return lone != 0 && r.amends(loneKingImmune) && attacks(g, p, p.At(lone.First()).Color().Other(), lone.First(), p.Occupied())
	}
	king := kingSquare(p, c)
	if !r.amends(noReserveChecks) {
		for homes := reserveOf(p, c.Other()) & (guardians[king&63] | g.RookRays(king)); homes != 0; homes = homes.Rest() {
			if r.entries(p, homes.First()).Has(king) {
				return true
			}
		}
	}
	return attacks(g, p, c.Other(), king, p.Occupied())
}
