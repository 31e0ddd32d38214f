package insight

import "conjure/board"

// ChessFree60 returns one plane of facts for each side, and what each attacks.
func ChessFree60(g *board.Geometry, p *board.Position) (planes, attacks [2]board.Bitboard) {
	var white, black side
	var outlines [2]outline
	north := p.Northbound()
	outlines[board.White].draw(g, p, board.White, p.Pieces(board.White, board.Pawn), north)
	outlines[board.Black].draw(g, p, board.Black, p.Pieces(board.Black, board.Pawn), north)
	white.survey(g, p, board.White, &outlines[board.White], &outlines[board.Black])
	black.survey(g, p, board.Black, &outlines[board.Black], &outlines[board.White])
	return [2]board.Bitboard{white.free60(g, &black, north), black.free60(g, &white, north)}, [2]board.Bitboard{white.attacks, black.attacks}
}

// free60 returns 54 bits on the side's threats, checks and mobility, and on how soon it can cross the board.
func (us *side) free60(g *board.Geometry, them *side, north board.Bitboard) board.Bitboard {
	if us.of[board.King] == 0 || them.of[board.King] == 0 {
		return 0
	}
	prey, moves := us.prey(them), us.mobility[board.Knight]+us.mobility[board.Bishop]+us.mobility[board.Rook]+us.mobility[board.Queen]
	f := us.checks(g, them).whether(prey&them.of[board.Pawn] != 0).count(prey&them.officers(), 2).count(us.officers()&^us.attacks, 2)
	f = f.level(int(moves/3), 6).count(us.cramped, 2)

	first, last := g.RankMask(0), g.RankMask(g.Ranks()-1)
	goalsOf := func(pieces board.Bitboard) board.Bitboard {
		return last&-oneIfAny(pieces&north) | first&-oneIfAny(pieces&^north)
	}
	var crossings board.Bitboard
	cross := func(kind board.Kind) bool {
		squares := us.by[kind&7] & goalsOf(us.of[kind&7]) &^ us.pieces
		crossings |= squares
		return squares&^them.attacks != 0
	}
	f = f.whether(cross(board.Knight)).whether(cross(board.Bishop)).whether(cross(board.Rook)).whether(cross(board.Queen))
	f = f.count(crossings, 2).count(crossings&(^them.attacks|us.twice&^them.twice), 2)

	// Find how far the king and the pawns could go if no other piece moved.
	empty, free := g.Squares()&^(us.pieces|them.pieces), g.Squares()&^(us.pieces|them.attacks)
	f = f.level((us.by[board.King]&free).Count(), 5).count(us.by[board.King]&empty&(first|first<<8|last>>8|last), 2)
	// The steps are unrolled by hand, since the Go compiler unrolls no loop. The board's spare files keep them from wrapping.
	walked, goal := us.of[board.King], goalsOf(us.of[board.King])&free
	walk := func() bool {
		row := walked | walked<<1 | walked>>1
		walked |= (row | row<<8 | row>>8) & free
		return walked&goal != 0
	}
	f = f.whether(walk()).whether(walk()).whether(walk()).whether(walk()).whether(walk())
	f = f.level(walked.Count()/3, 5)
	for _, way := range [...]board.Bitboard{empty, empty & (^them.attacks | us.attacks&^them.twice)} {
		up, down := us.of[board.Pawn]&north, us.of[board.Pawn]&^north
		run := func() bool {
			up, down = up<<8&way, down>>8&way
			return up&last|down&first != 0
		}
		f = f.whether(run()).whether(run()).whether(run()).whether(run())
	}
	return board.Bitboard(f)
}
