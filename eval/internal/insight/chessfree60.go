package insight

import (
	"conjure/board"
	"conjure/eval/internal/sweep"
)

// ChessFree60 returns one plane of facts for each side, and what each attacks.
func ChessFree60(g *board.Geometry, p *board.Position) (planes, attacks [2]board.Bitboard) {
	var white, black side
	north := p.Northbound()
	look(g, nil, p, &white, &black, [2]board.Bitboard{north, north})
	return [2]board.Bitboard{white.free60(g, &black), black.free60(g, &white)}, [2]board.Bitboard{white.attacks, black.attacks}
}

// free60 returns 54 bits on the side's threats, checks and mobility, and on how soon it can cross the board.
func (us *side) free60(g *board.Geometry, them *side) board.Bitboard {
	if us.of[board.King] == 0 || them.of[board.King] == 0 {
		return 0
	}
	prey, moves := us.prey(them), us.mobility[board.Knight]+us.mobility[board.Bishop]+us.mobility[board.Rook]+us.mobility[board.Queen]
	f := us.checks(g, them).whether(prey&them.of[board.Pawn] != 0).count(prey&them.officers(), 2).count(us.officers()&^us.attacks, 2)
	f = f.level(moves/3, 6).count(us.cramped, 2)

	first, last := g.RankMask(0), g.RankMask(g.Ranks()-1)
	goalsOf := func(pieces board.Bitboard) board.Bitboard {
		return last&-oneIfAny(pieces&us.north) | first&-oneIfAny(pieces&^us.north)
	}
	var crossings board.Bitboard
	for kind := board.Knight; kind <= board.Queen; kind++ {
		squares := us.by[kind] & goalsOf(us.of[kind]) &^ us.pieces
		crossings, f = crossings|squares, f.whether(squares&^them.attacks != 0)
	}
	f = f.count(crossings, 2).count(crossings&(^them.attacks|us.twice&^them.twice), 2)

	// Find how far the king and the pawns could go if no other piece moved.
	empty, free := g.Squares()&^(us.pieces|them.pieces), g.Squares()&^(us.pieces|them.attacks)
	f = f.level((us.by[board.King]&free).Count(), 5).count(us.by[board.King]&empty&(first|first<<8|last>>8|last), 2)
	walked, goal := us.of[board.King], goalsOf(us.of[board.King])
	for range 5 {
		walked |= sweep.Around(walked) & free
		f = f.whether(walked&free&goal != 0)
	}
	f = f.level(walked.Count()/3, 5)
	for _, way := range [...]board.Bitboard{empty, empty & (^them.attacks | us.attacks&^them.twice)} {
		up, down := us.of[board.Pawn]&us.north, us.of[board.Pawn]&^us.north
		for range 4 {
			up, down = up<<8&way, down>>8&way
			f = f.whether(up&last|down&first != 0)
		}
	}
	return board.Bitboard(f)
}
