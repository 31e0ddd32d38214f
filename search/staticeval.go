package search

import (
	"conjure/board"
	"conjure/eval"
	"conjure/internal/base/memory"
	"conjure/movegen"
	"conjure/search/internal/tt"
)

const (
	correctionBits = 13
	// correctionScale is how many units of correction history make one point of score.
	correctionScale = 256
	// drawStepBits is the number of fractional bits in a worker's drawStep, which spares each evaluation a division.
	drawStepBits = 16
)

// correctionHistory records by how much search results have differed from the static evaluation in similar positions. It is
// indexed by the side to move, by which of the four hashes in correctionEntries is meant, and by that hash.
type correctionHistory [2][4][1 << correctionBits]historyScore

// correctionEntries returns the correction history of the position at ply: by its pawns, by White's other pieces, by Black's
// other pieces, and by the last two moves.
func (w *worker) correctionEntries(ply int) (pawns, white, black, continuation *historyScore) {
	const a, b, c = 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f, 0xd6e8feb86659fd93 // odd, with well mixed bits
	hash := func(x, y, z board.Bitboard) board.Bitboard { return (x*a + y*b + z*c) >> (64 - correctionBits) }
	f := &w.frames[ply]
	p, tables := &f.position, &w.history.correction[f.position.SideToMove()]
	allPawns, queens := p.ByKind(board.Pawn), p.ByKind(board.Queen)
	straight, diagonal := p.ByKind(board.Rook)|queens, p.ByKind(board.Bishop)|queens
	whites, blacks := p.ByColor(board.White)&^allPawns, p.ByColor(board.Black)&^allPawns
	return &tables[0][hash(allPawns, allPawns&p.ByColor(board.White), 0)],
		&tables[1][hash(whites, whites&straight, whites&diagonal)],
		&tables[2][hash(blacks, blacks&straight, blacks&diagonal)],
		&tables[3][hash(board.Bitboard(f.lastMove), board.Bitboard(w.frames[max(ply-1, 0)].lastMove), 0)]
}

// setStaticEval sets the static evaluation at ply: the evaluator's score, damped as the move-count rule nears and adjusted
// by correction history. If found is set, stored is the TT's copy of the evaluator's score. A threatened position has no
// evaluation.
func (w *worker) setStaticEval(ply int, stored eval.Score, found bool) {
	f, p := &w.frames[ply], w.parameters
	if f.status.Has(movegen.Threatened) {
		f.rawEval, f.staticEval = noScore, noScore
		return
	}
	// The corrections often miss the cache, so they are fetched while the evaluator works.
	pawns, white, black, continuation := w.correctionEntries(ply)
	memory.Prefetch(pawns)
	memory.Prefetch(white)
	memory.Prefetch(black)
	memory.Prefetch(continuation)
	if f.rawEval = stored; !found || stored == noScore {
		f.rawEval = w.evaluate(ply)
	}
	score := int(f.rawEval)
	if !f.status.Has(movegen.NoDraw) {
		score -= score * p.FiftyMoveDamping * w.drawClockPercent(f) / (100 * 100)
	}
	score += (int(*pawns)*p.PawnCorrection + (int(*white)+int(*black))*p.NonPawnCorrection + int(*continuation)*p.ContinuationCorrection) / (100 * correctionScale)
	f.staticEval = min(max(eval.Score(score), -w.maxEval), w.maxEval)
}

// drawClockPercent returns how much of the halfmove clock has run, as a percentage of the count that draws.
func (w *worker) drawClockPercent(f *frame) int {
	return min(f.position.HalfmoveClock(), w.drawClock) * w.drawStep >> drawStepBits
}

// updateCorrectionHistory moves n's entries towards its search result. It ignores a result that comes from a noisy move, and
// a bound that does not contradict the static evaluation.
func (w *worker) updateCorrectionHistory(n *node) {
	const maxBonus = maxHistory / 4
	if n.staticEval == noScore || n.bestMove != board.NoMove && n.position.IsNoisy(n.bestMove) {
		return
	}
	if bound := n.bound(); bound == tt.Lower && n.best <= n.staticEval || bound == tt.Upper && n.best >= n.staticEval {
		return
	}
	bonus := min(max(int(n.best-n.staticEval)*n.depth*2, -maxBonus), maxBonus)
	pawns, white, black, continuation := w.correctionEntries(n.ply)
	pawns.update(bonus)
	white.update(bonus)
	black.update(bonus)
	continuation.update(bonus)
}

// isImproving reports whether the static evaluation at ply is higher than on the mover's previous turn.
func (w *worker) isImproving(ply int) bool {
	for earlier := ply - 2; earlier >= max(ply-4, 0); earlier -= 2 {
		if before := w.frames[earlier].staticEval; before != noScore {
			return w.frames[ply].staticEval > before
		}
	}
	return true
}

// ttAdjustedEval returns the TT score if its bound shows it to be nearer the truth than n's static evaluation, and otherwise
// that evaluation.
func (n *node) ttAdjustedEval() eval.Score {
	if score := n.ttEntry.Score(n.ply); n.ttEntry.HasUsableBound(score, n.staticEval) && !score.IsDecisive() {
		return score
	}
	return n.staticEval
}
