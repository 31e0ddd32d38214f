package search

import (
	"conjure/eval"
	"conjure/movegen"
)

// drawStepBits is the number of fractional bits in a worker's drawStep, which spares each evaluation a division.
const drawStepBits = 16

// setStaticEval sets the static evaluation at ply: the evaluator's score, damped as the move-count rule nears and adjusted
// by correction history. If found is set, stored is the TT's copy of the evaluator's score. A threatened position has no
// evaluation.
func (w *worker) setStaticEval(ply int, stored eval.Score, found bool) {
	f, p := &w.frames[ply], w.parameters
	if f.status.Has(movegen.Threatened) {
		f.rawEval, f.staticEval, f.uncertainty = noScore, noScore, 0
		return
	}
	// The corrections often miss the cache, so they are fetched while the evaluator works.
	w.history.correction.prefetch(f)
	if f.rawEval = stored; !found || stored == noScore {
		f.rawEval = w.evaluate(ply)
	}
	// What is known of an ending is exact, and other positions have nothing to teach about it.
	if w.endsAsChess && f.rawEval == 0 || w.isKnownWinOrLoss(f.rawEval) {
		f.staticEval, f.uncertainty = f.rawEval, 0
		return
	}
	score := int(f.rawEval)
	if !f.status.Has(movegen.NoDraw) {
		score -= score * p.FiftyMoveDamping * w.drawClockPercent(f) / (100 * 100)
	}
	correction := w.correction(f)
	score, f.uncertainty = score+correction, eval.Score(max(correction, -correction))
	f.staticEval = min(max(eval.Score(score), -w.maxEval), w.maxEval)
}

// drawClockPercent returns how much of the halfmove clock has run, as a percentage of the count that draws.
func (w *worker) drawClockPercent(f *frame) int {
	return min(f.position.HalfmoveClock(), w.drawClock) * w.drawStep >> drawStepBits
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
