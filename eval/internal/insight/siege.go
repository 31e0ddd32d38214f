package insight

import (
	"conjure/board"
	"conjure/eval/internal/sweep"
)

// siege returns 42 bits on the attack against the enemy king.
func (us *army) siege(them *army) (f facts) {
	if them.of[board.King] == 0 {
		return 0
	}
	g, court := board.Orthodox(), them.court
	f = us.checks(g, &them.side)
	f = f.whether(court&us.by[board.Pawn] != 0).whether(court&us.by[board.Knight] != 0).whether(court&us.by[board.Bishop] != 0)
	f = f.whether(court&us.by[board.Rook] != 0).whether(court&us.by[board.Queen] != 0).tally(us.besiegers, 4)
	f = f.whether(court&them.by[board.Knight] != 0).whether(court&them.by[board.Bishop] != 0)

	ring := g.KingAttacks(them.of[board.King].First())
	f = f.count(ring&us.attacks, 5).count(ring&us.attacks&^them.twice, 3).count(ring&us.twice, 2).level((ring &^ us.attacks &^ them.pieces).Count(), 4)
	return f.then(facts(them.shelter), shelterBits)
}

// shelterBits is the width of what [footing.shelter] returns.
const shelterBits = 10

// shelter describes the pawns round the king, the open files in front of it, and the enemy pawns that storm it.
func (us *footing) shelter(them *footing) (f facts) {
	abreast := sweep.Widen(us.king)
	front := sweep.Ahead(us.color, abreast)
	storm := sweep.Advance(us.color, us.court|us.king) & front & them.pawns
	return f.level((us.court&us.pawns).Count(), 4).count(abreast&^sweep.Files((front|abreast)&us.futurePawns), 3).count(storm, 3)
}

// checks returns 7 bits: which kinds have a safe check, whether there is an unsafe one, and how many pieces are pinned or
// could uncover a check.
func (us *side) checks(g *board.Geometry, them *side) (f facts) {
	s, occupied := them.of[board.King].First(), us.pieces|them.pieces
	straight, diagonal := sweep.RookAttacks(s, occupied), g.BishopAttacks(s, occupied)
	knightChecks, queenChecks := g.KnightAttacks(s)&us.by[board.Knight], (straight|diagonal)&us.by[board.Queen]
	bishopChecks, rookChecks := diagonal&us.by[board.Bishop], straight&us.by[board.Rook]
	safe := (^them.attacks | us.twice&^them.twice&(them.by[board.King]|them.by[board.Queen])) &^ us.pieces
	f = f.whether(knightChecks&safe != 0).whether(bishopChecks&safe != 0).whether(rookChecks&safe != 0).whether(queenChecks&safe != 0)
	return f.whether((knightChecks|bishopChecks|rookChecks)&^safe&^us.pieces != 0).count(us.screens(g, them, s), 2)
}

// screens returns the pieces that stand alone between one of our sliders and the king on s.
func (us *side) screens(g *board.Geometry, them *side, s board.Square) (found board.Bitboard) {
	queens := us.of[board.Queen]
	for rest := g.RookRays(s)&(us.of[board.Rook]|queens) | g.BishopRays(s)&(us.of[board.Bishop]|queens); rest != 0; rest = rest.Rest() {
		if between := g.Between(s, rest.First()) & (us.pieces | them.pieces); between.Rest() == 0 {
			found |= between
		}
	}
	return found
}
