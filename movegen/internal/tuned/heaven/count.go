package heaven

import (
	"conjure/board"
	"conjure/movegen/internal/movelist"
	"conjure/movegen/internal/tuned"
)

// CountTwoPlies returns the sum of Count after every legal move.
func (r *Generator) CountTwoPlies(p *board.Position, buffer *movelist.Buffer) (leaves int) {
	g, them := board.Diamond(), p.SideToMove().Other()
	dropKinds := board.Bitboard(p.KindsInHand(them)).Count()
	var k tuned.Sketch
	for _, m := range r.Generate(p, movelist.All, buffer) {
		switch {
		case m == board.Pass:
			k.Draw(p, 0, 0, board.NoKind)
		case m.To() == goalfield(them):
			continue
		default:
			k.Draw(p, m.From().Bitboard(), m.To().Bitboard(), tuned.Arriving(p, m))
		}
		drops := dropKinds * (g.Squares() &^ (k.Movers | k.Repliers | goalfields)).Count()
		leaves += max(drops+r.countReplies(g, p, &k), 1) // a side with no move passes
	}
	return leaves
}

// countReplies counts the repliers' moves on the board, power by power. A step
// that a piece can make by two of its powers counts for the first.
func (r *Generator) countReplies(g *board.Geometry, p *board.Position, k *tuned.Sketch) int {
	lenders := func(kind board.Kind) board.Bitboard {
		return p.ByKind(kind)&k.Repliers | k.Moving[kind]&r.lendingEnemies
	}
	occupied, targets := k.Movers|k.Repliers, g.Squares()&^k.Repliers
	white := k.Movers
	if p.SideToMove() == board.Black {
		white = k.Repliers
	}
	// All the powers come first, so that the loops over their holders need not wait to learn their lengths.
	bishops := k.Repliers & g.AllBishopAttacks(lenders(board.Bishop), occupied)
	rooks := k.Repliers & g.AllRookAttacks(lenders(board.Rook), occupied)
	knights := k.Repliers & g.AllKnightAttacks(lenders(board.Knight))
	kings := k.Repliers & aroundOnDiamond(lenders(board.King))
	pawns := k.Repliers & besideOnDiamond(stepsOnDiamond(lenders(board.Pawn), white)) &^ kings

	pushes, ahead := stepsOnDiamond(pawns&^rooks, white)&targets&^k.Movers, stepsOnDiamond(pawns&^bishops, white)
	west, east := ahead&^diamondFileA>>1&k.Movers, ahead&^diamondFileG<<1&k.Movers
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
