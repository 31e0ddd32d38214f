package search

import (
	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
)

// alphaBeta returns the score of the position at ply, searched to depth. It fails soft: a score at or outside the window is
// a bound. cutNode says that the node is expected to fail high.
//
// PV nodes, whose window is open, take no TT cutoff and are never pruned whole, so a principal variation is never cut short.
func (w *worker) alphaBeta(ply, depth int, alpha, beta eval.Score, cutNode bool) eval.Score {
	if depth <= 0 {
		return w.quiescence(ply, 0, alpha, beta)
	}
	var n node // a composite literal would be built elsewhere and copied, which stalls the processor
	n.frame, n.ply, n.depth, n.alpha, n.beta, n.pv, n.cutNode = &w.frames[ply], ply, depth, alpha, beta, beta-alpha > 1, cutNode
	if score, ok := w.terminalScore(ply, n.pv); ok {
		return score
	}
	if score, ok := w.boundByRules(&n); ok {
		return score
	}
	entry, stored, found := w.tt.Probe(n.position.Key())
	if score := entry.Score(ply); !n.pv && entry.Depth() >= depth && entry.HasUsableBound(score, beta) && w.allowsTTCutoff(n.frame) {
		if score >= beta {
			w.updateHistoryFromTTCutoff(n.frame, entry.Move(), depth)
		}
		return score
	}
	if w.tables.men > 0 {
		if score, ok := w.probeTables(&n); ok {
			return score
		}
	}
	n.ttEntry, n.ttPV = entry, n.pv || entry.IsPV()
	if depth > 1 {
		w.prefetch(n.frame, entry.Move())
		w.prefetch(n.frame, board.Pass)
	}
	w.setStaticEval(ply, stored, found)
	w.frames[ply+1].killers, w.frames[ply+2].cutoffCount = [2]board.Move{}, 0
	if !n.status.Has(movegen.Threatened) {
		n.improving = w.isImproving(ply)
		w.updateHistoryFromEvalDiff(ply)
		n.depth += w.hindsightExtension(&n)
		if score, ok := w.pruneNode(&n); ok {
			return score
		}
		n.improving = n.improving || n.staticEval >= beta
	}
	// Internal iterative reduction: a node without a TT move has poor move ordering, and has not mattered so far.
	if n.depth >= w.parameters.IIRDepth && entry.Move() == board.NoMove && (n.pv || cutNode) {
		n.depth--
	}
	w.history.quietTables(n.frame).first.prefetch(n.position.SideToMove())
	w.findThreats(n.frame)
	if score, ok := w.singularSearch(&n); ok {
		return score
	}
	if w.searchMoves(&n); !w.stopped {
		n.best = n.withinTableScore(w.blendFailHigh(n.best, beta, n.depth))
		w.updateHistoryFromResult(&n)
		w.storeInTT(&n)
	}
	return n.best
}

// boundByRules cuts a node off if the scores that it could have at all lie on one side of its null window. By mate distance
// pruning, it cannot beat a quicker win that is already known. With an upcoming repetition, it is at least drawn.
func (w *worker) boundByRules(n *node) (score eval.Score, ok bool) {
	switch best, worst, draw := eval.WinIn(n.ply+1), -eval.WinIn(n.ply), w.draw(n.ply); {
	case n.pv:
		return 0, false
	case best <= n.alpha:
		return best, true
	case worst >= n.beta:
		return worst, true
	default:
		return draw, draw >= n.beta && w.canRepeatLine(n.ply)
	}
}

// blendFailHigh moves a score above beta towards it, since the first move that fails high tends to be overrated. The score
// weighs so many times as much as beta. Forced results stay as they are.
func (w *worker) blendFailHigh(score, beta eval.Score, weight int) eval.Score {
	if score <= beta || score > w.maxEval || beta < -w.maxEval {
		return score
	}
	return beta + (score-beta)*eval.Score(weight)/eval.Score(weight+1)
}

// allowsTTCutoff reports whether a TT score can be trusted at f. The key leaves out the halfmove clock, which matters
// shortly before the move-count rule draws.
func (w *worker) allowsTTCutoff(f *frame) bool {
	const shortly = 10
	left := w.drawClock - f.position.HalfmoveClock()
	return left > shortly || left <= 0
}
