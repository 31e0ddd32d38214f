package insight

import "conjure/board"

var heavenOfficers = [...]board.Kind{board.Knight, board.Bishop, board.Rook, board.King}

// host is what one side's pieces can do in Heaven.
type host struct {
	color          board.Color
	goal           board.Square // the goalfield that this side defends
	pieces         board.Bitboard
	cover          board.Powers
	reach          [8]board.Bitboard // attacks, by the kind of the piece that moves and not of its lender
	attacks, twice board.Bitboard
	mobility       int
}

// Heaven returns one plane of facts for each side, and what each attacks.
func Heaven(p *board.Position, covers *[2]board.Powers, goals [2]board.Square) (planes, attacks [2]board.Bitboard) {
	white, black := host{goal: goals[board.White]}, host{goal: goals[board.Black]}
	white.survey(p, board.White, &covers[board.White])
	black.survey(p, board.Black, &covers[board.Black])
	return [2]board.Bitboard{white.facts(p, &black), black.facts(p, &white)}, [2]board.Bitboard{white.attacks, black.attacks}
}

func (us *host) survey(p *board.Position, c board.Color, cover *board.Powers) {
	g := board.Diamond()
	us.color, us.pieces, us.cover = c, p.ByColor(c), *cover
	for rest := us.pieces & cover.Any(); rest != 0; rest = rest.Rest() {
		squares := cover.Reach(g, rest.First(), c, p.Occupied())
		us.reach[p.At(rest.First()).Kind()&7] |= squares
		us.twice |= us.attacks & squares
		us.attacks |= squares
		us.mobility += (squares &^ us.pieces).Count()
	}
}

func (us *host) facts(p *board.Position, them *host) board.Bitboard {
	var f facts
	prey := them.pieces & us.attacks &^ them.attacks
	f = f.whether(prey&p.ByKind(board.Pawn) != 0)
	for _, kind := range heavenOfficers {
		f = f.whether(prey&p.ByKind(kind) != 0)
	}
	f = f.count(prey, 3).count(them.pieces&us.twice&^them.twice, 2).count(them.pieces&^p.ByKind(board.Pawn)&us.reach[board.Pawn], 2)
	f = f.level(p.HandSize(us.color), 6).level(us.mobility/4, 9).level((us.pieces &^ us.cover.Any()).Count(), 6)
	return board.Bitboard(us.run(p, them, f))
}

// run adds 31 bits on how near the side is to reaching the goal.
func (us *host) run(p *board.Position, them *host, f facts) facts {
	g, goal, occupied := board.Diamond(), them.goal, p.Occupied()
	empty, safe := g.Squares()&^occupied&^goal.Bitboard(), ^them.attacks|us.twice&^them.twice

	// A launch is a square from which a piece could move to the goal. A piece on any other approach square would need a
	// lender first.
	gate := g.KingAttacks(goal)
	launches := gate & g.PawnAttacks(them.color, goal)
	if !occupied.Has(goal) {
		launches ^= gate
	}
	launches &= us.cover[board.Pawn]
	for _, kind := range heavenOfficers {
		piece, lendsFrom := board.NewPiece(us.color, kind), board.Bitboard(0)
		approaches := g.Attacks(piece, goal, occupied)
		launches |= approaches & us.cover[kind]
		for rest := approaches & us.pieces; rest != 0; rest = rest.Rest() {
			lendsFrom |= g.Attacks(piece, rest.First(), occupied)
		}
		f = f.whether(lendsFrom != 0).whether(p.InHand(us.color, kind) > 0 && lendsFrom&empty&^them.attacks != 0)
		f = f.whether(lendsFrom&us.reach[kind]&^us.pieces&safe != 0)
	}

	drops, moves := launches&empty, launches&us.attacks&^us.pieces
	if p.HandSize(us.color) == 0 {
		drops = 0
	}
	f = f.count(launches&us.pieces, 2).count(drops, 3).count(drops&^them.attacks, 3).count(moves, 2).count(moves&safe, 3)
	return f.count(gate&us.attacks, 3).count(gate&^them.attacks, 3)
}
