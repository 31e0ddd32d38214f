package movegen

import "conjure/board"

func (r *creationRules) generate(p *board.Position, s *sink) {
	g, us := board.Orthodox(), p.SideToMove()
	occupied, victims := p.Occupied(), p.ByColor(us.Other())&^p.ByKind(board.King)
	targets := s.targets(victims, ^occupied)
	safety := kingSafety{answers: everywhere}
	royal, king := bothKingsInPlay(p), kingSquare(p, us)
	if royal {
		safety.examineCreation(g, p, king)
	}

	if king == board.NoSquare {
		squares := KingSquares(p, us)
		if s.from.Has(kingHome(us)) {
			s.addEach(creationFrom(kingHome(us)), squares&targets)
		}
		if squares == 0 || kingIsDue(p, us) {
			return
		}
	} else if s.from.Has(king) {
		generateKing(g, p, s, king, targets, safety.answers == everywhere)
	}

	targets &= safety.answers
	ours := p.ByColor(us) & s.from
	generatePieces(g, p, s, &safety, ours, targets, occupied)
	if pawns := ours & p.ByKind(board.Pawn); pawns != 0 {
		generatePawns(p, s, &safety, pawns, victims, occupied)
		if to := p.EnPassant(); to != board.NoSquare && s.targets(to.Bitboard(), 0) != 0 {
			s.addEnPassants(enPassantCapturers(p, to)&pawns, to)
		}
	}
	if homes := reserveOf(p, us) & s.from; homes != 0 {
		generateCreations(p, s, homes, targets, occupied)
	}
	if !royal && s.mayPass() && (s.set == All || r.IsLegal(p, board.Pass)) {
		s.addPass()
	}
}

// examineCreation finds the checks and pins on the mover's king, from the board and the reserve.
func (k *kingSafety) examineCreation(g *board.Geometry, p *board.Position, king board.Square) {
	us := p.SideToMove()
	theirs := p.ByColor(us.Other())
	leapers := g.PawnAttacks(us, king)&p.ByKind(board.Pawn) | g.KnightAttacks(king)&p.ByKind(board.Knight)
	k.examine(g, king, leapers&theirs, straightSliders(p), diagonalSliders(p), theirs, p.Occupied())
	if homes := reserveOf(p, us.Other()) & guardians[king&63]; homes != 0 {
		k.examineReserve(p, us, king, homes)
	}
}

// uncheckedSquares returns those of some squares, at least one, on which the mover's king would be safe.
func uncheckedSquares(g *board.Geometry, p *board.Position, squares, occupied board.Bitboard) board.Bitboard {
	them := p.SideToMove().Other()
	if squares.Rest() == 0 { // looking outwards from one square is less work than all the attacks
		if checks(g, p, them, squares.First(), occupied) {
			return 0
		}
		return squares
	}
	squares &^= boardAttacks(g, p, them, occupied)
	if reserveOf(p, them) != 0 {
		for rest := squares; rest != 0; rest = rest.Rest() {
			if reserveChecks(g, p, them, rest.First(), occupied) {
				squares &^= rest & -rest
			}
		}
	}
	return squares
}

// generatePieces adds the moves of the knights and sliders among ours. A queen
// counts as a bishop and a rook.
func generatePieces(g *board.Geometry, p *board.Position, s *sink, safety *kingSafety, ours, targets, occupied board.Bitboard) {
	diagonal, straight, pinned := ours&diagonalSliders(p), ours&straightSliders(p), safety.pinned()
	for rest := ours & p.ByKind(board.Knight) &^ pinned; rest != 0; rest = rest.Rest() {
		from := rest.First()
		s.addEach(origin(from), g.KnightAttacks(from)&targets)
	}
	for rest := diagonal &^ pinned; rest != 0; rest = rest.Rest() {
		from := rest.First()
		s.addEach(origin(from), g.BishopAttacks(from, occupied)&targets)
	}
	for rest := straight &^ pinned; rest != 0; rest = rest.Rest() {
		from := rest.First()
		s.addEach(origin(from), g.RookAttacks(from, occupied)&targets)
	}
	for rest := diagonal&safety.diagonalPins | straight&safety.straightPins; rest != 0; rest = rest.Rest() {
		from := rest.First()
		s.addEach(origin(from), (safety.bishopMoves(g, from, occupied)|safety.rookMoves(g, from, occupied))&targets)
	}
}

// generatePawns leaves out the captures en passant.
func generatePawns(p *board.Position, s *sink, safety *kingSafety, pawns, victims, occupied board.Bitboard) {
	us, empty := p.SideToMove(), ^occupied
	up := forward(us)
	pushers, capturers := pawns&^safety.diagonalPins, pawns&^safety.straightPins
	// advance moves pawns by a step, keeping the pinned ones on their lines.
	advance := func(pawns, pins board.Bitboard, step int) board.Bitboard {
		return shift(pawns&^pins, step) | shift(pawns&pins, step)&pins
	}
	oneAhead := advance(pushers, safety.straightPins, up) & empty
	pushes := s.targets(backRanks, ^backRanks) & safety.answers
	twoAhead := shift(oneAhead&ownRank(us, 3), up) & empty & pushes
	oneAhead &= pushes
	captures := s.targets(victims, 0) & safety.answers
	west := advance(capturers&^fileA, safety.diagonalPins, up-1) & captures
	east := advance(capturers&^fileH, safety.diagonalPins, up+1) & captures

	if (oneAhead|west|east)&backRanks != 0 {
		for kind := board.Queen; kind > board.Pawn; kind-- {
			promotion := board.NewMove(board.Normal, 0, 0, kind)
			s.addSteps(promotion, oneAhead&backRanks, up)
			s.addSteps(promotion, west&backRanks, up-1)
			s.addSteps(promotion, east&backRanks, up+1)
		}
	}
	s.addSteps(board.NoMove, oneAhead&^backRanks, up)
	s.addSteps(board.NoMove, twoAhead, 2*up)
	s.addSteps(board.NoMove, west&^backRanks, up-1)
	s.addSteps(board.NoMove, east&^backRanks, up+1)
}

func (s *sink) addEnPassants(capturers board.Bitboard, to board.Square) {
	for ; capturers != 0; capturers = capturers.Rest() {
		s.add(board.NewMove(board.EnPassant, capturers.First(), to, board.NoKind))
	}
}

// pawnsAttacking returns the mover's pawns that attack s.
func pawnsAttacking(p *board.Position, s board.Square) board.Bitboard {
	return board.Orthodox().PawnAttacks(p.SideToMove().Other(), s) & p.Pieces(p.SideToMove(), board.Pawn)
}

// enPassantCapturers returns the mover's pawns that may capture en passant on
// to. Two pawns leave their squares, which no pin mask foresees, so the capture
// is tried out.
func enPassantCapturers(p *board.Position, to board.Square) board.Bitboard {
	us := p.SideToMove()
	capturers := pawnsAttacking(p, to)
	if !bothKingsInPlay(p) {
		if chess.Assess(p).Has(Lost | Threatened) {
			return 0
		}
		return capturers
	}
	after := p.Occupied() ^ to.Bitboard() ^ shift(to.Bitboard(), -forward(us))
	for rest := capturers; rest != 0; rest = rest.Rest() {
		if from := rest & -rest; checks(board.Orthodox(), p, us.Other(), kingSquare(p, us), after^from) {
			capturers &^= from
		}
	}
	return capturers
}

// castlings describes each right, in the order of their bits.
var castlings = [4]struct{ king, rook, kingTo, rookTo board.Square }{
	{4, 7, 6, 5}, {4, 0, 2, 3}, {60, 63, 62, 61}, {60, 56, 58, 59},
}

func rightsOf(c board.Color) board.CastlingRights {
	return (board.WhiteKingside | board.WhiteQueenside) << (c & 1 * 2)
}

// generateKing adds the steps to targets of a king on the board, and its castlings if it is out of check.
func generateKing(g *board.Geometry, p *board.Position, s *sink, king board.Square, targets board.Bitboard, outOfCheck bool) {
	steps, us := g.KingAttacks(king)&targets, p.SideToMove()
	var paths [2]board.Bitboard // of the castlings that only an attack could prevent
	if p.Castling()&rightsOf(us) != 0 && outOfCheck && s.set != Noisy {
		for i := range paths {
			c := &castlings[(2*int(us)+i)&3]
			if g.Between(king, c.rook)&p.Occupied() == 0 && p.Castling()>>(2*us)>>i&1 != 0 && !p.Reserve().Has(c.rook) && s.to.Has(c.kingTo) {
				paths[i] = c.rookTo.Bitboard() | c.kingTo.Bitboard()
			}
		}
	}
	safe := steps | paths[0] | paths[1]
	if safe == 0 {
		return
	}
	if bothKingsInPlay(p) {
		safe = uncheckedSquares(g, p, safe, p.Occupied()&^king.Bitboard())
	}
	s.addEach(origin(king), steps&safe)
	for i, path := range paths {
		if path != 0 && path&^safe == 0 {
			s.add(board.NewMove(board.Castling, king, castlings[(2*int(us)+i)&3].kingTo, board.NoKind))
		}
	}
}
