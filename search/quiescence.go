package search

import (
	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
)

// evasionDepth is for how many plies past QuiescenceDepth threats are still answered.
const evasionDepth = 4

// quiescence returns the score of the position at ply once the noisy moves have played out. qPly counts the plies since the
// main search ended. A threatened side must try its evasions; any other may stand pat on its static evaluation.
//
// It must not be inlined into the loop of quiescenceMoves, where its node would escape to the heap.
//
//go:noinline
func (w *worker) quiescence(ply, qPly int, alpha, beta eval.Score) eval.Score {
	f, pv := &w.frames[ply], beta-alpha > 1
	if score, ok := w.terminalScore(ply, pv); ok {
		return score
	}
	// Evaluating before the probe gives the TT prefetch time to finish, and standing pat often makes the probe unnecessary.
	threatened := f.status.Has(movegen.Threatened)
	if threatened && qPly >= w.parameters.QuiescenceDepth+evasionDepth {
		return w.evaluate(ply)
	}
	if w.setStaticEval(ply, noScore, false); !threatened && (f.staticEval >= beta || qPly >= w.parameters.QuiescenceDepth) {
		return w.standPat(f.staticEval, beta)
	}
	entry, _, _ := w.tt.Probe(f.position.Key())
	if score := entry.Score(ply); !pv && entry.HasUsableBound(score, beta) {
		return score
	}
	var n node
	n.frame, n.ply, n.beta, n.pv, n.ttPV, n.ttEntry, n.best = f, ply, beta, pv, entry.IsPV(), entry, -infinity
	if !threatened {
		if n.best = n.ttAdjustedEval(); n.best >= beta {
			return w.standPat(n.best, beta)
		}
	}
	n.alpha = max(alpha, n.best)
	return w.quiescenceMoves(&n, qPly)
}

// standPat returns the score of a node that tries no move, given its evaluation.
func (w *worker) standPat(score, beta eval.Score) eval.Score {
	if beta < -w.maxEval {
		return score
	}
	return score - max(score-beta, 0)*w.parameters.StandPatBlend/128
}

// quiescenceMoves is the move loop of quiescence search. n.best begins as the stand-pat score, or as -infinity under a
// threat.
func (w *worker) quiescenceMoves(n *node, qPly int) eval.Score {
	p, threatened := &n.position, n.status.Has(movegen.Threatened)
	var mp movePicker
	mp.pickNoisy(n)
	last, tried := board.NoMove, 0
	for m := w.nextMove(&mp); m != board.NoMove; m = w.nextMove(&mp) {
		if n.best >= -w.maxEval && !w.nearsKnownEnding(p) {
			// Once a move avoids a loss, skip the quiet evasions, and all moves past the limit.
			if threatened && !p.IsNoisy(m) || tried >= w.parameters.QuiescenceMoveLimit {
				break
			}
			// Try only the first choice of summon or promotion for a move.
			if tried > 0 && sharesRoute(m, last) {
				continue
			}
			// Delta pruning: even with a margin, the material gained would not reach alpha.
			if futilityScore := n.staticEval + w.evaluator.Gain(p, m) + w.parameters.DeltaMargin; !threatened && futilityScore <= n.alpha {
				n.best = max(n.best, min(futilityScore, w.maxEval))
				continue
			}
		}
		if last, tried = m, tried+1; !w.enter(n.ply, m) {
			return 0
		}
		score := -w.descendQuiescence(n.ply+1, qPly+1, -n.beta, -n.alpha)
		if w.stopped {
			return 0
		}
		if w.updateBest(n, m, score) {
			break
		}
	}
	if n.best == -infinity {
		return w.noMovesScore(n.ply, n.pv)
	}
	w.storeInTT(n)
	return n.best
}

// sharesRoute reports whether two moves differ only in what they summon or promote to.
// A creation comes from its home, so it may have the squares of another piece's move.
func sharesRoute(a, b board.Move) bool {
	return a.Type() == b.Type() && a.From() == b.From() && a.To() == b.To()
}
