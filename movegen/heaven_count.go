package movegen

import "conjure/board"

// CountTwoPlies implements [Rules].
func (r *heavenRules) CountTwoPlies(p *board.Position, buffer *MoveBuffer) (leaves int) {
	g, them := board.Diamond(), p.SideToMove().Other()
	dropKinds := 0
	for kind := board.Pawn; kind <= board.King; kind++ {
		dropKinds += min(p.InHand(them, kind), 1)
	}
	var k sketch
	for _, m := range r.Generate(p, All, buffer) {
		switch {
		case m == board.Pass:
			k.draw(p, 0, 0, board.NoKind)
		case m.To() == Goalfield(them):
			continue
		default:
			k.draw(p, m.From().Bitboard(), m.To().Bitboard(), arriving(p, m))
		}
		drops := dropKinds * (g.Squares() &^ (k.movers | k.repliers | goalfields)).Count()
		leaves += max(drops+r.countReplies(g, p, &k), 1) // a side with no move passes
	}
	return leaves
}

// countReplies counts the repliers' moves on the board, power by power. A step
// that a piece can make by two of its powers counts for the first.
func (r *heavenRules) countReplies(g *board.Geometry, p *board.Position, k *sketch) int {
	lenders := func(kind board.Kind) board.Bitboard {
		return p.ByKind(kind)&k.repliers | k.moving[kind]&r.lendingEnemies
	}
	occupied, targets := k.movers|k.repliers, g.Squares()&^k.repliers
	white := k.movers
	if p.SideToMove() == board.Black {
		white = k.repliers
	}
	// All the powers come first, so that the loops over their holders need not wait to learn their lengths.
	bishops := k.repliers & bishopAttacks(g, lenders(board.Bishop), occupied)
	rooks := k.repliers & rookAttacks(g, lenders(board.Rook), occupied)
	knights := k.repliers & knightAttacks(g, lenders(board.Knight))
	kings := k.repliers & aroundOnDiamond(lenders(board.King))
	pawns := k.repliers & besideOnDiamond(stepsOnDiamond(lenders(board.Pawn), white)) &^ kings

	pushes, ahead := stepsOnDiamond(pawns&^rooks, white)&targets&^k.movers, stepsOnDiamond(pawns&^bishops, white)
	west, east := ahead&^diamondFileA>>1&k.movers, ahead&^diamondFileG<<1&k.movers
	n := (pushes | west).Count() + east.Count()
	for ; kings != 0; kings = kings.Rest() {
		from := kings.First()
		counted := -(bishops>>(from&63)&1)&g.BishopRays(from) | -(rooks>>(from&63)&1)&g.RookRays(from)
		n += (g.KingAttacks(from) & targets &^ counted).Count()
	}
	for ; knights != 0; knights = knights.Rest() {
		n += (g.KnightAttacks(knights.First()) & targets).Count()
	}
	for ; bishops != 0; bishops = bishops.Rest() {
		n += (g.BishopAttacks(bishops.First(), occupied) & targets).Count()
	}
	for ; rooks != 0; rooks = rooks.Rest() {
		n += (g.RookAttacks(rooks.First(), occupied) & targets).Count()
	}
	return n
}
