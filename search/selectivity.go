package search

import (
	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
	"conjure/search/internal/table"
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

// prunes reports whether a move is too unpromising to enter. It may also tell
// the picker to skip the remaining quiet moves.
func (w *worker) prunes(n *node, c *candidate, pk *picker) bool {
	p := w.parameters
	if n.status.Has(movegen.Threatened) {
		return false
	}
	depth := n.depth
	if c.quiet {
		depth = max(depth-w.reductions.of(n.depth, c.number)/onePly, 0)
		allowed := p.LateMoveBase + p.LateMoveSlope*n.depth*n.depth/100
		if !n.improving {
			allowed /= 2
		}
		late := n.depth <= p.LateMoveDepth && c.number > allowed
		futile := depth <= p.FutilityDepth && n.static+p.FutilityBase+p.FutilityMargin*eval.Score(depth) <= n.alpha
		if (late || futile) && n.alpha < rout {
			pk.skipQuiet = true
			return true
		}
	}
	return n.depth <= p.ExchangeDepth && !w.evaluator.GainsAtLeast(&n.position, c.move, -p.ExchangeMargin*eval.Score(depth))
}

// testSingular searches n without the table's move, at half the depth. If all
// other moves fall well short, it marks that move for an extension. If another
// beats beta as well, it reports a cutoff.
func (w *worker) testSingular(n *node) (score eval.Score, cutoff bool) {
	const depthSlack = 3
	p, stored := w.parameters, n.entry.Score(n.ply)
	if p.SingularDepth == 0 || n.depth < p.SingularDepth || n.ply >= 2*w.depth || n.entry.Move() == board.NoMove ||
		n.entry.Bound()&table.Lower == 0 || n.entry.Depth() < n.depth-depthSlack || stored.IsDecisive() {
		return 0, false
	}
	bar := stored - p.SingularMargin*eval.Score(n.depth)
	others := *n
	others.depth, others.alpha, others.beta, others.pv, others.excluded = (n.depth-1)/2, bar-1, bar, false, n.entry.Move()
	n.singular = w.searchMoves(&others) < bar
	return bar, w.stopped || !n.singular && !n.pv && bar >= n.beta && !n.beta.IsDecisive()
}

// extension returns the extra plies for the move just entered. A threat gets
// one, so that it cannot push what follows over the horizon; the bound on ply
// keeps a long series of them from running away.
func (w *worker) extension(n *node, c *candidate) int {
	if n.singular && c.move == n.entry.Move() || w.frames[n.ply+1].status.Has(movegen.Threatened) && n.ply < 2*w.depth {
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
