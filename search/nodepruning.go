package search

import (
	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
	"conjure/search/internal/tt"
)

// pruneNode tries to cut n off before its move loop, by reverse futility pruning, razoring, null move pruning and ProbCut. n
// must not be threatened.
func (w *worker) pruneNode(n *node) (score eval.Score, ok bool) {
	if n.pv || n.beta.IsDecisive() {
		return 0, false
	}
	estimate := n.ttAdjustedEval()
	if w.reverseFutilityPrunes(n, estimate) {
		return (estimate + n.beta) / 2, true
	}
	if score, ok = w.razor(n, estimate); ok {
		return score, true
	}
	if score, ok = w.nullMoveSearch(n, estimate); ok {
		return score, true
	}
	return w.probCut(n)
}

// reverseFutilityPrunes reports whether estimate is so far above beta that the remaining plies are unlikely to bring it
// down.
func (w *worker) reverseFutilityPrunes(n *node, estimate eval.Score) bool {
	p := w.parameters
	margin := p.ReverseFutilityMargin*eval.Score(n.depth) + n.uncertainty*p.ReverseFutilityUncertainty/100
	if n.improving {
		margin = max(margin-p.ReverseFutilityImproving, 0)
	}
	return n.depth <= p.ReverseFutilityDepth && estimate-margin >= n.beta && (n.depth == 1 || n.beta >= p.HopelessBeta)
}

// razor is razoring: a shallow node far below alpha fails low, unless quiescence search lifts it above alpha.
func (w *worker) razor(n *node, estimate eval.Score) (score eval.Score, ok bool) {
	const maxDepth = 3
	p := w.parameters
	if n.depth > maxDepth || w.seeksQuickWin(n) || w.mustBeatKnownWin(n) || n.status.Has(movegen.Menacing) ||
		estimate+p.RazorMargin*eval.Score(n.depth) > n.alpha {
		return 0, false
	}
	score = w.quiescence(n.ply, 0, n.alpha, n.beta)
	return score, score <= n.alpha
}

// probCut looks for a noisy move that beats beta by a margin in a shallow search,
// and so would probably beat beta itself in a deep one.
func (w *worker) probCut(n *node) (score eval.Score, ok bool) {
	const reduction = 4
	p := w.parameters
	probCutBeta := n.beta + p.ProbCutMargin
	if n.depth < p.ProbCutDepth || n.ttEntry.Depth() > n.depth-reduction && n.ttEntry.Score(n.ply) < probCutBeta {
		return 0, false
	}
	var mp movePicker
	mp.pickNoisy(n)
	for m := w.nextMove(&mp); m != board.NoMove; m = w.nextMove(&mp) {
		if !w.evaluator.GainsAtLeast(&n.position, m, probCutBeta-n.staticEval) {
			continue
		}
		if !w.enter(n.ply, m) {
			return 0, true
		}
		if score = -w.descend(n.ply+1, 0, -probCutBeta, 1-probCutBeta, false); score >= probCutBeta && n.depth > reduction {
			score = -w.descend(n.ply+1, n.depth-reduction, -probCutBeta, 1-probCutBeta, !n.cutNode)
		}
		if w.stopped {
			return 0, true
		}
		if score >= probCutBeta {
			entry := tt.NewEntry(m, score, tt.Lower, max(n.depth-reduction+1, 1), n.ply)
			w.tt.Store(n.position.Key(), entry.WithPV(n.ttPV), n.rawEval)
			return shiftScore(score, -p.ProbCutMargin), true
		}
	}
	return 0, false
}
