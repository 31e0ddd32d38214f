package search

import (
	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
	"conjure/search/internal/table"
)

const (
	correctionBits = 13
	// meritPerPoint converts a correction, which is kept like a merit, into a score.
	meritPerPoint = 256
	// drawStepBits is the fraction of a worker's drawStep, which spares each evaluation a division.
	drawStepBits = 16
)

// corrections remembers by how much searches have differed from the static
// evaluation, in positions that have something in common. It is indexed by the
// side to move, the sort of likeness, and a hash.
type corrections [2][4][1 << correctionBits]merit

// correctionsOf returns the entries of the position at ply: for its pawns, for the
// other pieces of White and of Black, and for the last two moves.
func (w *worker) correctionsOf(ply int) (pawns, white, black, line *merit) {
	const a, b, c = 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f, 0xd6e8feb86659fd93 // odd, with well mixed bits
	hash := func(x, y, z board.Bitboard) board.Bitboard { return (x*a + y*b + z*c) >> (64 - correctionBits) }
	f := &w.frames[ply]
	p, tables := &f.position, &w.history.corrections[f.position.SideToMove()]
	allPawns, queens := p.ByKind(board.Pawn), p.ByKind(board.Queen)
	straight, diagonal := p.ByKind(board.Rook)|queens, p.ByKind(board.Bishop)|queens
	whites, blacks := p.ByColor(board.White)&^allPawns, p.ByColor(board.Black)&^allPawns
	return &tables[0][hash(allPawns, allPawns&p.ByColor(board.White), 0)],
		&tables[1][hash(whites, whites&straight, whites&diagonal)],
		&tables[2][hash(blacks, blacks&straight, blacks&diagonal)],
		&tables[3][hash(board.Bitboard(f.arrival), board.Bitboard(w.frames[max(ply-1, 0)].arrival), 0)]
}

// appraise sets the static evaluation at ply, from the stored one if one was found.
func (w *worker) appraise(ply int, stored eval.Score, found bool) {
	f, p := &w.frames[ply], w.parameters
	switch {
	case f.status.Has(movegen.Threatened):
		f.raw, f.static = noScore, noScore
		return
	case found && stored != noScore:
		f.raw = stored
	default:
		f.raw = w.evaluate(ply)
	}
	score := int(f.raw)
	if !f.status.Has(movegen.NoDraw) {
		score -= score * p.Fade * w.drawNearness(f) / (100 * 100)
	}
	pawns, white, black, line := w.correctionsOf(ply)
	score += (int(*pawns)*p.PawnCorrection + (int(*white)+int(*black))*p.PieceCorrection + int(*line)*p.LineCorrection) / (100 * meritPerPoint)
	f.static = min(max(eval.Score(score), -w.mostStatic), w.mostStatic)
}

// drawNearness is the percentage of the way to a draw by the move-count rule.
func (w *worker) drawNearness(f *frame) int {
	return min(f.position.HalfmoveClock(), w.drawClock) * w.drawStep >> drawStepBits
}

// correct moves the corrections of n towards its result, if that shows the evaluation to be wrong.
func (w *worker) correct(n *node) {
	const mostBonus = maxMerit / 4
	if n.static == noScore || n.bestMove != board.NoMove && n.position.IsNoisy(n.bestMove) {
		return
	}
	if bound := n.bound(); bound == table.Lower && n.best <= n.static || bound == table.Upper && n.best >= n.static {
		return
	}
	bonus := min(max(int(n.best-n.static)*n.depth*2, -mostBonus), mostBonus)
	pawns, white, black, line := w.correctionsOf(n.ply)
	pawns.add(bonus)
	white.add(bonus)
	black.add(bonus)
	line.add(bonus)
}

// isImproving reports whether the evaluation at ply is better than the mover's last.
func (w *worker) isImproving(ply int) bool {
	for earlier := ply - 2; earlier >= max(ply-4, 0); earlier -= 2 {
		if before := w.frames[earlier].static; before != noScore {
			return w.frames[ply].static > before
		}
	}
	return true
}

// estimate returns n's static evaluation, or a stored score that improves on it.
func (n *node) estimate() eval.Score {
	if score := n.entry.Score(n.ply); n.entry.Settles(score, n.static) && !score.IsDecisive() {
		return score
	}
	return n.static
}
