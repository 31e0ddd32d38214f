package movegen

import "conjure/board"

// heavenRules is Heaven, variant A or B.
type heavenRules struct {
	description
	// lendingEnemies is everywhere if enemy pieces lend too, and otherwise empty.
	lendingEnemies board.Bitboard
}

const (
	whiteGoalfield board.Square = 3
	blackGoalfield board.Square = 59

	goalfields = board.Bitboard(1)<<whiteGoalfield | 1<<blackGoalfield
	// diamondRank is the number of squares from one rank to the next.
	diamondRank = 7
	// The outer files of the 7x9 frame round the diamond.
	diamondFileA board.Bitboard = (1<<63 - 1) / (1<<diamondRank - 1)
	diamondFileG                = diamondFileA << 6
)

// Goalfield returns the square that c defends in Heaven. [Rules.Goalfield]
// answers for any game.
func Goalfield(c board.Color) board.Square {
	return whiteGoalfield + board.Square(c&1)*(blackGoalfield-whiteGoalfield)
}

// Lenders returns the pieces that may lend their moves to c's under r: c's own
// in heaven, all in heaven-b, and none in a game without [Lending].
func Lenders(r Rules, p *board.Position, c board.Color) board.Bitboard { return r.lenders(p, c) }

func (r *heavenRules) lenders(p *board.Position, c board.Color) board.Bitboard {
	return p.ByColor(c) | p.Occupied()&r.lendingEnemies
}

// Generate implements [Rules].
func (r *heavenRules) Generate(p *board.Position, set MoveSet, buffer *MoveBuffer) []board.Move {
	s := listing(set, buffer)
	r.generate(p, &s)
	return s.listed()
}

// Count implements [Rules].
func (r *heavenRules) Count(p *board.Position) int {
	s := counting()
	r.generate(p, &s)
	return s.count
}

// IsLegal implements [Rules].
func (r *heavenRules) IsLegal(p *board.Position, m board.Move) bool {
	var room siblings
	s := probing(m, &room)
	r.generate(p, &s)
	return s.found(m)
}

// Assess implements [Rules].
func (r *heavenRules) Assess(p *board.Position) Status {
	us := p.SideToMove()
	switch {
	case goalIsTaken(p, us):
		return Lost
	case goalThreat(p, us, r.lenders(p, us)).exists():
		return WinsAtOnce
	case goalThreat(p, us.Other(), r.lenders(p, us.Other())).exists():
		return Threatened
	default:
		return 0
	}
}

// Attacks implements [Rules].
func (r *heavenRules) Attacks(p *board.Position, c board.Color) board.Bitboard {
	var cover Cover
	cover.Compute(p, r.lenders(p, c))
	return cover.Attacks(p, c)
}

func (r *heavenRules) lossReason(*board.Position) Reason { return Goal }

// goalIsTaken reports whether an enemy piece stands on c's goalfield.
func goalIsTaken(p *board.Position, c board.Color) bool {
	return p.ByColor(c.Other()).Has(Goalfield(c))
}

func (r *heavenRules) generate(p *board.Position, s *sink) {
	us := p.SideToMove()
	if goalIsTaken(p, us) {
		return
	}
	g := board.Diamond()
	goal, empty := Goalfield(us.Other()).Bitboard(), g.Squares()&^p.Occupied()
	targets := s.targets(p.ByColor(us.Other())|goal, empty&^goal)
	defence := threat{answers: everywhere}
	if s.set == Parries {
		defence = goalThreat(p, us.Other(), r.lenders(p, us.Other()))
	}

	if ours := p.ByColor(us) & s.from; ours != 0 {
		var cover Cover
		cover.Compute(p, r.lenders(p, us))
		for rest := ours & cover.Any(); rest != 0; rest = rest.Rest() {
			from := rest.First()
			moves := cover.reach(g, from, us, p.Occupied()) & targets
			if !defence.accomplices.Has(from) {
				moves &= defence.answers | goal
			}
			s.addEach(origin(from), moves)
		}
	}
	if p.HandSize(us) > 0 {
		generateDrops(p, s, targets&empty&defence.answers&s.from&^goalfields)
	}
	if s.mayPass() && (s.set == All || r.IsLegal(p, board.Pass)) {
		s.addPass()
	}
}

func generateDrops(p *board.Position, s *sink, squares board.Bitboard) {
	for kind := board.Pawn; kind <= board.King; kind++ {
		if p.InHand(p.SideToMove(), kind) > 0 {
			s.addSteps(board.NewMove(board.Drop, 0, 0, kind), squares, 0)
		}
	}
}

// Play implements [Rules].
func (r *heavenRules) Play(next, p *board.Position, m board.Move) {
	*next = *p
	us, to, progress := next.SideToMove(), m.To(), false
	switch m.Type() {
	case board.Normal:
		if progress = next.At(to) != board.NoPiece; progress {
			next.AddToHand(board.NewPiece(us, next.Remove(to).Kind()), 1)
		}
		next.Put(next.Remove(m.From()), to)
	case board.Drop:
		piece := board.NewPiece(us, m.Kind())
		next.AddToHand(piece, -1)
		next.Put(piece, to)
		progress = true
	default:
	}
	next.EndTurn(progress)
}
