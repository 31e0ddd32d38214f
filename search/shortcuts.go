package search

import (
	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
	"conjure/search/internal/table"
)

// cutsOffEarly reports whether n, which is not threatened, is so far from its
// window that its moves need not all be tried.
func (w *worker) cutsOffEarly(n *node) (score eval.Score, ok bool) {
	if n.pv || n.beta.IsDecisive() {
		return 0, false
	}
	guess := n.estimate()
	if w.standsPat(n, guess) {
		return (guess + n.beta) / 2, true
	}
	if score, ok = w.razor(n, guess); ok {
		return score, true
	}
	if score, ok = w.tryNullMove(n, guess); ok {
		return score, true
	}
	return w.probCut(n)
}

// standsPat reports whether the few plies that are left are unlikely to bring guess down to beta.
func (w *worker) standsPat(n *node, guess eval.Score) bool {
	p := w.parameters
	margin := p.StandPatMargin * eval.Score(n.depth)
	if n.improving {
		margin = max(margin-p.StandPatImproving, 0)
	}
	return n.depth <= p.StandPatDepth && guess-margin >= n.beta
}

// razor gives up on a node far below alpha, unless a noisy move saves it.
func (w *worker) razor(n *node, guess eval.Score) (score eval.Score, ok bool) {
	const deepest = 3
	if n.depth > deepest || n.alpha >= w.parameters.Rout || n.status.Has(movegen.Menacing) || guess+w.parameters.RazorMargin*eval.Score(n.depth) > n.alpha {
		return 0, false
	}
	score = w.quiesce(n.ply, 0, n.alpha, n.beta)
	return score, score <= n.alpha
}

// tryNullMove gives the opponent two moves in a row. If that does not bring the
// score below beta, a real move presumably would not either.
func (w *worker) tryNullMove(n *node, guess eval.Score) (score eval.Score, ok bool) {
	if guess < n.beta || n.depth < 2 || n.arrival == board.Pass || n.status.Has(movegen.ZugzwangProne) {
		return 0, false
	}
	if !w.enter(n.ply, board.Pass) {
		return 0, true
	}
	w.frames[n.ply+1].horizon = n.ply + 1
	p := w.parameters
	surplus := min(int((guess-n.beta)*onePly/p.NullMoveSurplus), 3*onePly)
	depth := n.depth - (p.NullMoveBase+p.NullMoveSlope*n.depth+surplus)/onePly
	score = -w.descend(n.ply+1, depth, -n.beta, -n.alpha, !n.expectCut)
	if score.IsWin() {
		score = n.beta // a win that needs a pass is not proved
	}
	return score, score >= n.beta
}

// probCut looks for a noisy move that beats beta by a margin in a shallow search,
// and so would probably beat beta itself in a deep one.
func (w *worker) probCut(n *node) (score eval.Score, ok bool) {
	const shallower = 4
	p := w.parameters
	bar := n.beta + p.ProbCutMargin
	if n.depth < p.ProbCutDepth || n.entry.Depth() > n.depth-shallower && n.entry.Score(n.ply) < bar {
		return 0, false
	}
	pk := noisyPicker(n)
	for m := w.pick(&pk); m != board.NoMove; m = w.pick(&pk) {
		if !w.evaluator.GainsAtLeast(&n.position, m, bar-n.static) {
			continue
		}
		if !w.enter(n.ply, m) {
			return 0, true
		}
		if score = -w.descend(n.ply+1, 0, -bar, 1-bar, false); score >= bar && n.depth > shallower {
			score = -w.descend(n.ply+1, n.depth-shallower, -bar, 1-bar, !n.expectCut)
		}
		if w.stopped {
			return 0, true
		}
		if score >= bar {
			entry := table.NewEntry(m, score, table.Lower, max(n.depth-shallower+1, 1), n.ply)
			w.table.Store(n.position.Key(), entry.WithProminence(n.prominent), n.raw)
			return offset(score, -p.ProbCutMargin), true
		}
	}
	return 0, false
}
