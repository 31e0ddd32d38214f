package movegen

import (
	"fmt"

	"conjure/board"
	"conjure/internal/base/spec"
)

// amendedHeaven is Heaven with some rulings changed, or with a move-count rule.
type amendedHeaven struct{ heavenRules }

func (r *heavenRules) redescribed(d description) Rules {
	derived := heavenRules{d, r.lendingEnemies}
	if d.amendments == 0 && d.Draws.Clock == spec.Never {
		return &derived
	}
	return &amendedHeaven{derived}
}

// Generate implements [Rules].
func (r *amendedHeaven) Generate(p *board.Position, set MoveSet, buffer *MoveBuffer) []board.Move {
	s := listing(set, buffer)
	r.generate(p, &s)
	return s.listed()
}

// Count implements [Rules].
func (r *amendedHeaven) Count(p *board.Position) int {
	s := counting()
	r.generate(p, &s)
	return s.count
}

// CountTwoPlies implements [Rules].
func (r *amendedHeaven) CountTwoPlies(p *board.Position, buffer *MoveBuffer) (leaves int) {
	var next board.Position
	for _, m := range r.Generate(p, All, buffer) {
		r.Play(&next, p, m)
		leaves += r.Count(&next)
	}
	return leaves
}

// IsLegal implements [Rules].
func (r *amendedHeaven) IsLegal(p *board.Position, m board.Move) bool {
	var room siblings
	s := probing(m, &room)
	r.generate(p, &s)
	return s.found(m)
}

// Play implements [Rules].
func (r *amendedHeaven) Play(next, p *board.Position, m board.Move) {
	trophy := board.NewPiece(p.SideToMove(), p.Captured(m))
	if r.heavenRules.Play(next, p, m); trophy.Kind() == board.King && r.amends(capturedKingLeaves) {
		next.AddToHand(trophy, -1)
	}
}

// Assess implements [Rules].
func (r *amendedHeaven) Assess(p *board.Position) Status {
	switch us := p.SideToMove(); {
	case r.isBeaten(p, us) || r.amends(stalemateLoses) && p.HandSize(us) == 0 && r.Count(p) == 0:
		return Lost
	case r.isOutOfMoves(p):
		return Drawn
	case r.threatens(p, us):
		return WinsAtOnce
	case r.threatens(p, us.Other()):
		return Threatened
	default:
		return 0
	}
}

func (r *amendedHeaven) isBeaten(p *board.Position, c board.Color) bool {
	return goalIsTaken(p, c) || r.amends(kingCaptureWins) && p.Pieces(c, board.King) == 0
}

// threatens reports whether c could move onto the goal, or capture a king that decides the game.
func (r *amendedHeaven) threatens(p *board.Position, c board.Color) bool {
	king := p.Pieces(c.Other(), board.King)
	return r.goalThreat(p, c).exists() || r.amends(kingCaptureWins) && king.Rest() == 0 && r.Attacks(p, c)&king != 0
}

// goalThreat can leave out the pawns that lend a step backwards.
func (r *amendedHeaven) goalThreat(p *board.Position, attacker board.Color) threat {
	return goalThreat(p, attacker, r.lenders(p, attacker)&^r.backwardLenders(p, attacker))
}

// backwardLenders returns the pawns whose move c borrows in their direction, and not its own.
func (r *heavenRules) backwardLenders(p *board.Position, c board.Color) board.Bitboard {
	if !r.amends(lendersDirection) {
		return 0
	}
	return p.Pieces(c.Other(), board.Pawn) & r.lendingEnemies
}

// lentMoves is what one side's pieces have borrowed.
type lentMoves struct{ forward, backward Cover }

func (r *heavenRules) lend(l *lentMoves, p *board.Position, c board.Color) {
	backward := r.backwardLenders(p, c)
	if l.forward.Compute(p, r.lenders(p, c)&^backward); backward != 0 {
		l.backward.Compute(p, backward)
	}
}

func (l *lentMoves) reach(p *board.Position, from board.Square) board.Bitboard {
	squares := l.forward.Reach(p, from)
	if l.backward.Any().Has(from) {
		squares |= l.backward.reach(board.Diamond(), from, p.At(from).Color().Other(), p.Occupied())
	}
	return squares
}

// Attacks implements [Rules].
func (r *amendedHeaven) Attacks(p *board.Position, c board.Color) board.Bitboard {
	var lent lentMoves
	r.lend(&lent, p, c)
	attacked := lent.forward.Attacks(p, c)
	for rest := p.ByColor(c) & lent.backward.Any(); rest != 0; rest = rest.Rest() {
		attacked |= lent.reach(p, rest.First())
	}
	return attacked
}

func (r *amendedHeaven) generate(p *board.Position, s *sink) {
	us := p.SideToMove()
	if r.isBeaten(p, us) {
		return
	}
	goal, own, empty := Goalfield(us.Other()).Bitboard(), Goalfield(us).Bitboard(), board.Diamond().Squares()&^p.Occupied()
	targets, defence := s.targets(p.ByColor(us.Other())|goal, empty&^goal), threat{answers: everywhere}
	if s.set == Parries && p.HalfmoveClock()+1 < r.Draws.Clock { // else any move may draw
		defence = r.goalThreat(p, us.Other())
	}
	wins, moves, drops := goal, targets, targets&empty&defence.answers&s.from&^goal
	if r.amends(kingCaptureWins) {
		wins |= p.ByKind(board.King)
	}
	if r.amends(noOwnGoalMoves) {
		moves &^= own
	}
	if !r.amends(ownGoalDrops) {
		drops &^= own
	}

	var lent lentMoves
	r.lend(&lent, p, us)
	for rest := p.ByColor(us) & s.from; rest != 0; rest = rest.Rest() {
		squares := lent.reach(p, rest.First()) & moves
		if !defence.accomplices.Has(rest.First()) {
			squares &= defence.answers | wins
		}
		s.addEach(origin(rest.First()), squares)
	}
	generateDrops(p, s, drops)
	if !r.amends(stalemateLoses|stalemateDraws) && s.mayPass() && (s.set == All || r.IsLegal(p, board.Pass)) {
		s.addPass()
	}
}

func (r *amendedHeaven) lossReason(p *board.Position) Reason {
	switch us := p.SideToMove(); {
	case goalIsTaken(p, us):
		return Goal
	case r.isBeaten(p, us):
		return KingCapture
	default:
		return Stalemate
	}
}

func (r *amendedHeaven) validate(p *board.Position) error {
	err := r.heavenRules.validate(p)
	if waiting := p.SideToMove().Other(); err == nil && r.isBeaten(p, waiting) {
		return fmt.Errorf("%s is not to move but already beaten: it has no king on the board", waiting)
	}
	return err
}
