package eval

import (
	"conjure/board"
	"conjure/eval/internal/sweep"
	"conjure/movegen"
)

// creation evaluates Creation Chess and orthodox chess.
type creation struct {
	exchanger
	// published is Creation Chess with its inventor's rules. They are used to score the reserves in every game derived from
	// it.
	published movegen.Rules
	pawns     pawnCache
	endings   endingKnowledge
}

func newCreation(r movegen.Rules) *creation {
	return &creation{endings: knowledgeOf(r), published: movegen.Creation(), exchanger: exchanger{
		geometry: board.Orthodox(),
		homes:    movegen.Creation().Homes(),
		values:   [8]Score{board.Pawn: 100, board.Knight: 330, board.Bishop: 330, board.Rook: 510, board.Queen: 1000},
	}}
}

// creationTerms is one side's evaluation, or the difference of both.
type creationTerms struct {
	material, placement, mobility, pawns, threats, kingSafety, reserve, kingSquares, tempo phased
}

func (t *creationTerms) total() phased {
	return t.material + t.placement + t.mobility + t.pawns + t.threats + t.kingSafety + t.reserve + t.kingSquares + t.tempo
}

// Evaluate implements [Evaluator].
func (e *creation) Evaluate(p *board.Position, _ int) Score {
	if score, ok := e.endings.known(p); ok {
		return score
	}
	var white, black creationTerms
	left := e.tally(p, &white, &black)
	return e.endings.scaled(p, forMover(p, (white.total()-black.total()).blend(left)))
}

// Terms implements [Evaluator].
func (e *creation) Terms(p *board.Position) []Term {
	var w, b creationTerms
	left := e.tally(p, &w, &b)
	whole := (w.total() - b.total()).blend(left)
	return []Term{
		{"material", (w.material - b.material).blend(left)},
		{"placement", (w.placement - b.placement).blend(left)},
		{"mobility", (w.mobility - b.mobility).blend(left)},
		{"pawns", (w.pawns - b.pawns).blend(left)},
		{"threats", (w.threats - b.threats).blend(left)},
		{"king safety", (w.kingSafety - b.kingSafety).blend(left)},
		{"reserve", (w.reserve - b.reserve).blend(left)},
		{"king squares", (w.kingSquares - b.kingSquares).blend(left)},
		{"tempo", (w.tempo - b.tempo).blend(left)},
		{"ending", sign(p.SideToMove())*e.Evaluate(p, 0) - whole},
	}
}

// tally fills in both sides' terms, and returns how much of fullPhase is left.
func (e *creation) tally(p *board.Position, white, black *creationTerms) (left Score) {
	pawns := e.pawns.lookUp(p)
	for c, t := range [...]*creationTerms{white, black} {
		us := board.Color(c)
		t.material = pieceValues[board.Pawn].times(p.Pieces(us, board.Pawn))
		t.pawns = pawns.scores[c]
		left += t.addPieces(p, us)
		if p.Reserve() != 0 {
			left += e.addReserve(t, p, us)
		}
		if us == p.SideToMove() {
			t.tempo = tempo
		}
	}
	return min(left, fullPhase)
}

// addPieces scores us's pieces on the board, and returns their share of the phase.
func (t *creationTerms) addPieces(p *board.Position, us board.Color) (left Score) {
	g, them, occupied := board.Orthodox(), us.Other(), p.Occupied()
	ours, theirs, pawns := p.ByColor(us), p.ByColor(them), p.ByKind(board.Pawn)
	safe := ^(ours&(pawns|p.ByKind(board.King)) | sweep.PawnAttacks(them, theirs&pawns))
	var kingZone board.Bitboard
	if king := theirs & p.ByKind(board.King); king != 0 {
		kingZone = g.KingAttacks(king.First())
	}
	var pressure Score
	add := func(kind board.Kind, s board.Square, attacks board.Bitboard) {
		t.material += pieceValues[kind]
		t.placement += placement[board.NewPiece(us, kind)&15][s&63]
		t.mobility += mobilityPerSquare[kind] * (phased((attacks & safe).Count()) - usualMobility[kind])
		pressure += kingPressure[kind] * count(attacks&kingZone)
		left += phaseWeights[kind]
	}

	var minorAttacks board.Bitboard
	for rest := ours & p.ByKind(board.Knight); rest != 0; rest = rest.Rest() {
		attacks := g.KnightAttacks(rest.First())
		add(board.Knight, rest.First(), attacks)
		minorAttacks |= attacks
	}
	for rest := ours & p.ByKind(board.Bishop); rest != 0; rest = rest.Rest() {
		attacks := g.BishopAttacks(rest.First(), occupied)
		add(board.Bishop, rest.First(), attacks)
		minorAttacks |= attacks
	}
	for rest := ours & p.ByKind(board.Rook); rest != 0; rest = rest.Rest() {
		add(board.Rook, rest.First(), g.RookAttacks(rest.First(), occupied))
		if filePawns := sweep.FileA << (rest.First() & 7) & pawns; filePawns == 0 {
			t.placement += 2 * rookOnOpenFile
		} else if filePawns&ours == 0 {
			t.placement += rookOnOpenFile
		}
	}
	for rest := ours & p.ByKind(board.Queen); rest != 0; rest = rest.Rest() {
		add(board.Queen, rest.First(), g.BishopAttacks(rest.First(), occupied)|g.RookAttacks(rest.First(), occupied))
	}
	if (ours & p.ByKind(board.Bishop)).Rest() != 0 {
		t.material += bishopPair
	}
	t.threats = pawnThreat.times(sweep.PawnAttacks(us, ours&pawns)&theirs&^pawns&^p.ByKind(board.King)) +
		rookThreat.times(minorAttacks&theirs&(p.ByKind(board.Rook)|p.ByKind(board.Queen)))
	t.kingSafety = phase(min(pressure*pressure/6, maxKingDanger), pressure/2)

	if king := ours & p.ByKind(board.King); king != 0 {
		t.placement += placement[board.NewPiece(us, board.King)&15][king.First()&63]
		front := sweep.Advance(us, sweep.Widen(king))
		t.kingSafety += shelterPawn.times((front | sweep.Advance(us, front)) & ours & pawns)
	}
	return left
}

// addReserve scores us's uncreated pieces, and returns their share of the phase.
func (e *creation) addReserve(t *creationTerms, p *board.Position, us board.Color) (left Score) {
	homes := p.Reserve() & sweep.Homes(us)
	pawns := homes & sweep.PawnHomes
	t.material += pieceValues[board.Pawn].times(pawns)
	t.reserve = reserveBonus[board.Pawn].times(pawns)
	guarded := pawns | sweep.PawnAttacks(us, pawns)
	for rest := homes &^ pawns; rest != 0; rest = rest.Rest() {
		kind := e.homes.Piece(rest.First()).Kind()
		if kind == board.King {
			danger := kingSquaresLeft[e.published.Entries(p, rest.First()).Count()&7]
			t.kingSquares = phase(danger, danger)
			continue
		}
		t.material += pieceValues[kind]
		t.reserve += reserveBonus[kind]
		guarded |= e.homes.Guards(rest.First(), p.Occupied())
		left += phaseWeights[kind]
	}
	t.reserve += guardedSquare.times(guarded)
	return left
}
