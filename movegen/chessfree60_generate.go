package movegen

import "conjure/board"

func (r *free60Rules) generate(p *board.Position, s *sink) {
	g, us := r.geometry(), p.SideToMove()
	ours, occupied := p.ByColor(us), p.Occupied()
	king, safe := kingSquare(p, us), safeSquares(g, p)
	if king == board.NoSquare {
		r.generateSetUp(p, s, safe)
		return
	}
	if ours.Rest() == 0 && r.forfeits(g, p, safe) {
		return
	}

	theirs, north := occupied&^ours, Northbound(p)
	plain := s.targets(theirs, ^occupied)
	add := func(from board.Square, targets board.Bitboard) {
		if crossings := targets & r.goalRow(north, from); crossings != 0 {
			targets &= r.generateCrossings(g, p, s, from, crossings&s.to)
		}
		s.addEach(origin(from), targets&plain)
	}
	if s.from.Has(king) {
		add(king, g.KingAttacks(king)&safe&^ours)
	}

	var safety kingSafety
	safety.examine(g, king, leapersAttacking(g, king, north, p.ByKind(board.Pawn), p.ByKind(board.Knight))&theirs,
		straightSliders(p), diagonalSliders(p), theirs, occupied)
	for rest := ours & s.from &^ king.Bitboard(); rest != 0; rest = rest.Rest() {
		from := rest.First()
		var targets board.Bitboard
		switch kind := p.At(from).Kind(); kind {
		case board.Pawn:
			ahead := stepsAhead(from.Bitboard(), north)
			targets = ahead&^occupied&allowed(from, safety.straightPins, safety.diagonalPins) |
				(ahead<<1|ahead>>1)&theirs&allowed(from, safety.diagonalPins, safety.straightPins)
		case board.Knight:
			targets = g.KnightAttacks(from) & allowed(from, 0, safety.pinned())
		default:
			if kind != board.Rook {
				targets = safety.bishopMoves(g, from, occupied)
			}
			if kind != board.Bishop {
				targets |= safety.rookMoves(g, from, occupied)
			}
		}
		add(from, targets&safety.answers&^ours)
	}
}

// generateCrossings adds the summons or promotions that a piece earns by moving
// to one of crossings. It returns where the piece may also go without either.
func (r *free60Rules) generateCrossings(g *board.Geometry, p *board.Position, s *sink, from board.Square, crossings board.Bitboard) board.Bitboard {
	us, mover := p.SideToMove(), p.At(from).Kind()
	offered := NextSummons(p, us)
	promotes := offered == 0 && mover == board.Pawn
	if mover == board.Rook && p.RookRun(us) >= maxRookRun {
		offered = 0
	}
	for rest := crossings; rest != 0 && s.set != Quiet; rest = rest.Rest() {
		to := rest.First()
		if promotes {
			for kind := board.Rook; kind >= board.Knight; kind-- {
				if !p.Promotions(us).Has(kind) {
					s.add(board.NewMove(board.Normal, from, to, kind))
				}
			}
			continue
		}
		king := to
		if mover != board.King {
			king = kingSquare(p, us)
		}
		after := p.Occupied()&^from.Bitboard() | to.Bitboard()
		s.addSummons(board.NewMove(board.Normal, from, to, board.NoKind), offered, r.gatesBeside(g, king, after))
	}
	if promotes {
		return 0 // a pawn that can cross has no move that does not
	}
	return everywhere
}

// gatesBeside returns the squares on which a piece may enter beside a king.
func (r *free60Rules) gatesBeside(g *board.Geometry, king board.Square, occupied board.Bitboard) board.Bitboard {
	return g.KingAttacks(king) &^ occupied & r.gates
}

func (r *free60Rules) generateSetUp(p *board.Position, s *sink, safe board.Bitboard) {
	squares := s.targets(0, r.backRows[p.SideToMove()]&safe&^p.Occupied()) & s.from
	for ; squares != 0; squares = squares.Rest() {
		king := squares.First()
		s.addSummons(board.NewMove(board.Drop, king, king, board.King), board.Pawn.Set(), r.gatesBeside(r.geometry(), king, p.Occupied()))
	}
}

// addSummons adds m with a summon of each kind on each square.
func (s *sink) addSummons(m board.Move, kinds board.KindSet, squares board.Bitboard) {
	if s.moves == nil {
		s.count += board.Bitboard(kinds).Count() * squares.Count()
		return
	}
	for rest := board.Bitboard(kinds); rest != 0; rest = rest.Rest() {
		for entries := squares; entries != 0; entries = entries.Rest() {
			s.add(m.WithSummon(board.Kind(rest.First()), entries.First()))
		}
	}
}
