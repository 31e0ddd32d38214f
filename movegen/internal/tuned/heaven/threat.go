package heaven

import "conjure/board"

// threat describes the ways in which a side could move onto the goal at once.
// A defender's move can stop them all only if it ends on one of the answers or
// is made by one of the accomplices.
type threat struct {
	answers     board.Bitboard // everywhere if there is no threat
	accomplices board.Bitboard // pieces that the threat needs to stay put
}

func (t threat) exists() bool { return t.answers != board.Everywhere }

// goalThreat works backwards from the goal that attacker aims at: first to the
// runners that stand a move of some kind away, then to their lenders of that kind.
func goalThreat(p *board.Position, attacker board.Color, lenders board.Bitboard) threat {
	g, occupied, defender := board.Diamond(), p.Occupied(), attacker.Other()
	goal, runners := goalfield(defender), p.ByColor(attacker)
	t := threat{answers: board.Everywhere}
	// Every pair of runner and lender must be broken up, by capture or blocking.
	add := func(runner board.Square, found, otherAnswers board.Bitboard) {
		for found &= lenders; found != 0; found = found.Rest() {
			lender := found.First()
			t.answers &= runner.Bitboard() | lender.Bitboard() | g.Between(runner, goal) | g.Between(runner, lender) | otherAnswers
			t.accomplices |= lender.Bitboard() | otherAnswers
		}
	}
	for rest := runners & g.KnightAttacks(goal); rest != 0; rest = rest.Rest() {
		add(rest.First(), g.KnightAttacks(rest.First())&p.ByKind(board.Knight), 0)
	}
	for rest := runners & g.BishopAttacks(goal, occupied); rest != 0; rest = rest.Rest() {
		add(rest.First(), g.BishopAttacks(rest.First(), occupied)&p.ByKind(board.Bishop), 0)
	}
	for rest := runners & g.RookAttacks(goal, occupied); rest != 0; rest = rest.Rest() {
		add(rest.First(), g.RookAttacks(rest.First(), occupied)&p.ByKind(board.Rook), 0)
	}
	for rest := runners & g.KingAttacks(goal); rest != 0; rest = rest.Rest() {
		runner := rest.First()
		add(runner, g.KingAttacks(runner)&p.ByKind(board.King), 0)
		// A pawn's capture needs a piece on the goal, and its push needs none,
		// so entering or leaving the goal is a defence too.
		if g.PawnAttacks(attacker, runner).Has(goal) == occupied.Has(goal) {
			pawns := g.PawnAttacks(board.Black, runner)&p.Pieces(board.White, board.Pawn) |
				g.PawnAttacks(board.White, runner)&p.Pieces(board.Black, board.Pawn)
			add(runner, pawns, goal.Bitboard())
		}
	}
	return t
}
