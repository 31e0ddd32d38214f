package search

import (
	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
)

// rout is a lead so large that what remains to be found is the win itself. Any
// quiet move may be that, whatever the evaluation says.
const rout eval.Score = 1500

// cutsOffEarly reports whether n, which is not threatened, is so far above beta
// that its moves need not be tried.
func (w *worker) cutsOffEarly(n *node) (score eval.Score, ok bool) {
	p, guess := w.parameters, estimate(n.frame, n.ply, n.entry)
	if n.pv || guess < n.beta || n.beta.IsDecisive() {
		return 0, false
	}
	plies := n.depth
	if n.improving {
		plies--
	}
	if n.depth <= p.StandPatDepth && guess-p.StandPatMargin*eval.Score(plies) >= n.beta {
		return (guess + n.beta) / 2, true
	}
	if p.NullMoveReduction == 0 || n.depth < 2 || n.arrival == board.Pass || n.status.Has(movegen.ZugzwangProne) {
		return 0, false
	}
	return w.tryNullMove(n, guess)
}

// tryNullMove gives the opponent two moves in a row. If that does not bring the
// score below beta, a real move presumably would not either.
func (w *worker) tryNullMove(n *node, guess eval.Score) (score eval.Score, ok bool) {
	p := w.parameters
	if !w.enter(n.ply, board.Pass) {
		return 0, true
	}
	w.frames[n.ply+1].horizon = n.ply + 1
	surplus := min(int((guess-n.beta)/(2*p.StandPatMargin)), 3)
	depth := n.depth - 1 - p.NullMoveReduction - n.depth/p.NullMoveDivisor - surplus
	score = -w.alphaBeta(n.ply+1, depth, -n.beta, -n.alpha, !n.expectCut)
	if score.IsWin() {
		score = n.beta // a win that needs a pass is not proved
	}
	return score, score >= n.beta
}

// isFutile reports whether n is too far below alpha for its quiet moves, from
// the one with this number on, to be worth entering.
func (w *worker) isFutile(n *node, number int) bool {
	if n.status.Has(movegen.Threatened) || n.alpha >= rout {
		return false
	}
	p, depth := w.parameters, max(n.depth-w.reductions.of(n.depth, number)/onePly, 0)
	return depth <= p.FutilityDepth && n.static+p.FutilityBase+p.FutilityMargin*eval.Score(depth) <= n.alpha
}

// extension returns the extra plies for the move just entered. A threat gets
// one, so that it cannot push what follows over the horizon; the bound on ply
// keeps a long series of them from running away.
func (w *worker) extension(n *node) int {
	if w.frames[n.ply+1].status.Has(movegen.Threatened) && n.ply < 2*w.depth {
		return 1
	}
	return 0
}

// reduction returns how many plies less deep a late move is searched at first.
func (w *worker) reduction(n *node, c *candidate) int {
	if n.depth < 3 || !c.quiet && c.number <= 3 {
		return 0
	}
	r := w.reductions.of(n.depth, c.number) - c.merit*onePly/w.parameters.HistoryPerPly
	if n.pv {
		r -= onePly
	}
	if !c.quiet || c.move == n.killers[0] {
		r -= onePly
	}
	if c.quiet && (c.move.Type() == board.Creation || c.move.Type() == board.Drop) {
		r += w.parameters.PlacementReduction
	}
	if n.expectCut {
		r += onePly
	}
	if !n.improving {
		r += onePly / 2
	}
	return max(r/onePly, 0)
}
