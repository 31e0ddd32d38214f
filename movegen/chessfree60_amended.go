package movegen

import "conjure/board"

// amendedFree60 is ChessFree60 with some rulings changed. It tries out the moves that are in doubt.
type amendedFree60 struct{ free60Rules }

func (r *free60Rules) redescribed(d description) Rules {
	derived := *r
	if derived.description = d; !d.amends(^fifthPawn) { // the lineup's order already has room for that
		return &derived
	}
	if g := d.geometry(); d.amends(middleSummons) {
		// The one middle row of an odd board stays nobody's, so that a piece enters there facing forward.
		if derived.gates = g.Squares(); g.Ranks()%2 == 0 {
			derived.halves = [2]board.Bitboard{r.halves[board.White] | r.halves[board.White]<<8, r.halves[board.Black] | r.halves[board.Black]>>8}
		}
	}
	return &amendedFree60{derived}
}

// Generate implements [Rules].
func (r *amendedFree60) Generate(p *board.Position, set MoveSet, buffer *MoveBuffer) []board.Move {
	s := listing(set, buffer)
	r.generate(p, &s)
	return s.listed()
}

// Count implements [Rules].
func (r *amendedFree60) Count(p *board.Position) int {
	s := counting()
	r.generate(p, &s)
	return s.count
}

// CountTwoPlies implements [Rules].
func (r *amendedFree60) CountTwoPlies(p *board.Position, buffer *MoveBuffer) (leaves int) {
	var next board.Position
	for _, m := range r.Generate(p, All, buffer) {
		r.Play(&next, p, m)
		leaves += r.Count(&next)
	}
	return leaves
}

// IsLegal implements [Rules].
func (r *amendedFree60) IsLegal(p *board.Position, m board.Move) bool {
	var room siblings
	s := probing(m, &room)
	r.generate(p, &s)
	return s.found(m)
}

// Assess implements [Rules].
func (r *amendedFree60) Assess(p *board.Position) Status {
	status := r.free60Rules.Assess(p) &^ Lost
	if r.hasForfeited(p) || r.amends(stalemateLoses) && !status.Has(InCheck) && r.isStuck(p) {
		status |= Lost
	}
	return status
}

// isStuck reports whether the mover has no move, whether or not it has forfeited.
func (r *amendedFree60) isStuck(p *board.Position) bool {
	s := counting()
	r.generateMoves(p, &s)
	return s.count == 0
}

func (r *amendedFree60) hasForfeited(p *board.Position) bool {
	g, us := r.geometry(), p.SideToMove()
	switch {
	case p.ByColor(us).Count() != 1 || r.amends(bareKingPlaysOn):
		return false
	case r.amends(walledKingPlaysOn):
		return p.HandSize(us) == 0
	default:
		return r.amends(bareKingForfeits) || r.forfeits(g, p, safeSquares(g, p))
	}
}

func (r *amendedFree60) lossReason(p *board.Position) Reason {
	switch {
	case r.Assess(p).Has(InCheck) && r.isStuck(p):
		return Checkmate
	case r.hasForfeited(p):
		return Forfeit
	default:
		return Stalemate
	}
}

func (r *amendedFree60) canWin(p *board.Position, c board.Color) bool {
	return r.free60Rules.canWin(p, c) || r.amends(stalemateLoses) && r.amends(bareKingPlaysOn)
}

func (r *amendedFree60) generate(p *board.Position, s *sink) {
	if !r.hasForfeited(p) {
		r.generateMoves(p, s)
	}
}

func (r *amendedFree60) generateMoves(p *board.Position, s *sink) {
	g, us := r.geometry(), p.SideToMove()
	king := kingSquare(p, us)
	if king == board.NoSquare {
		r.generateSetUp(p, s, safeSquares(g, p))
		return
	}
	doubtful := g.RookRays(king) | g.BishopRays(king) | king.Bitboard()
	if isAttacked(g, p, us.Other(), king) {
		doubtful = everywhere
	}
	plain := s.targets(p.ByColor(us.Other()), ^p.Occupied())
	for pieces := p.ByColor(us) & s.from; pieces != 0; pieces = pieces.Rest() {
		from := pieces.First()
		goal := r.goalRow(Northbound(p), from)
		for rest := r.destinations(p, from) & s.to & (plain | goal); rest != 0; rest = rest.Rest() {
			m, to := origin(from)|board.Move(rest.First()), rest.First()
			safe := !doubtful.Has(from) || r.isSafe(p, m)
			if (!goal.Has(to) || r.generateRewards(p, s, m, safe)) && safe && plain.Has(to) {
				s.add(m)
			}
		}
	}
}

// destinations returns where the piece on from could go, were there no check.
func (r *amendedFree60) destinations(p *board.Position, from board.Square) board.Bitboard {
	g, piece, north := r.geometry(), p.At(from), Northbound(p)
	if piece.Kind() != board.Pawn {
		return g.Attacks(piece, from, p.Occupied()) &^ p.ByColor(piece.Color())
	}
	steps := stepsAhead(from.Bitboard(), north) &^ p.Occupied()
	if r.hasDoubleStep(p, from) {
		steps |= stepsAhead(steps, -(north>>from&1)) &^ p.Occupied()
	}
	return steps | facingAttacks(from.Bitboard(), north)&p.ByColor(piece.Color().Other())
}

// hasDoubleStep reports whether the pawn on from may take two steps, having just one row behind it.
func (r *free60Rules) hasDoubleStep(p *board.Position, from board.Square) bool {
	return r.amends(doubleStep) && stepsAhead(from.Bitboard(), ^Northbound(p))&(r.backRows[board.White]|r.backRows[board.Black]) != 0
}

func (r *free60Rules) isSafe(p *board.Position, m board.Move) bool {
	var next board.Position
	r.Play(&next, p, m)
	return !isAttacked(r.geometry(), &next, next.SideToMove(), kingSquare(&next, p.SideToMove()))
}

// generateRewards adds a crossing with each of its promotions or summons, and reports
// whether it may also be made without any. safe is whether that would be out of check.
func (r *free60Rules) generateRewards(p *board.Position, s *sink, m board.Move, safe bool) (optional bool) {
	us, mover, wanted := p.SideToMove(), p.Mover(m).Kind(), s.set != Quiet
	if r.promotes(p, m.From()) {
		for kind := board.Rook; kind >= board.Knight; kind-- {
			if safe && wanted && !p.Promotions(us).Has(kind) {
				s.add(board.NewMove(board.Normal, m.From(), m.To(), kind))
			}
		}
		return false
	}
	offered, king := NextSummons(p, us), kingSquare(p, us)
	if offered == 0 || mover == board.Rook && p.RookRun(us) >= maxRookRun || r.amends(noHomewardSummons) && p.Turned().Has(m.From()) {
		return true
	}
	if mover == board.King {
		king = m.To()
	}
	squares := r.gatesBeside(r.geometry(), king, p.Occupied()&^m.From().Bitboard()|m.To().Bitboard())
	for rest := squares; rest != 0 && !safe; rest = rest.Rest() {
		if !r.amends(summonsParry) || !r.isSafe(p, m.WithSummon(board.Kind(board.Bitboard(offered).First()), rest.First())) {
			squares &^= rest & -rest
		}
	}
	if wanted {
		s.addSummons(m, offered, squares)
	}
	return squares == 0 || !r.amends(mustSummon)
}

// promotes reports whether the piece on from would promote by crossing.
func (r *free60Rules) promotes(p *board.Position, from board.Square) bool {
	return p.At(from).Kind() == board.Pawn && p.HandSize(p.SideToMove()) == 0 && (!r.amends(noHomewardPromotion) || !p.Turned().Has(from))
}
