package search

import (
	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
)

// playUnlessPruned plays a move into the next frame and returns true, unless late move pruning, SEE pruning, history pruning
// or futility pruning skips it.
//
// Threats are exempt from most of these, and only the rules know what is one: a check, a run to the goal, a king left
// without a square. So a move often has to be played before it can be pruned.
func (w *worker) playUnlessPruned(n *node, c *candidate, mp *movePicker) bool {
	// Until one move is known not to lose, pruning the others could report a false loss.
	if n.best < -w.maxEval || n.alpha >= w.parameters.NoPruningAlpha {
		w.play(n.ply, c.move)
		return true
	}
	depth := max(n.depth-w.baseReduction(n, c)/onePly, 0) // one more than the depth of its reduced search
	late, menacing := c.number-w.lateMoveLimit(n), n.status.Has(movegen.Menacing)
	mayPruneLate := !n.pv && !menacing
	mp.skipQuiet = mayPruneLate && late >= w.parameters.LMPThreats
	if mayPruneLate && c.quiet && late > w.parameters.LMPThreats {
		return false
	}
	if w.seePrunes(n, c, depth) {
		return menacing && w.endsGame(n, c.move)
	}
	if w.play(n.ply, c.move); !c.quiet || w.threatens(n) {
		return true
	}
	return late <= 0 && !w.isFutile(n, c, depth)
}

// isFutile applies history pruning and futility pruning to a quiet move. Futility pruning raises n.best to the most that the
// move could have scored, so that n's score stays a true upper bound.
func (w *worker) isFutile(n *node, c *candidate, reduced int) bool {
	p := w.parameters
	if n.status.Has(movegen.Threatened) {
		return false
	}
	if n.depth <= p.HistoryPruningDepth && c.history < -p.HistoryPruningMargin*n.depth {
		return true
	}
	futilityScore := n.staticEval + p.FutilityBase + p.FutilityMargin*eval.Score(reduced)
	if reduced > p.FutilityDepth || futilityScore > n.alpha {
		return false
	}
	n.best = max(n.best, futilityScore)
	return true
}

// endsGame plays m into the next frame, and reports whether the opponent has lost by a rule of the variant.
func (w *worker) endsGame(n *node, m board.Move) bool {
	w.play(n.ply, m)
	return w.frames[n.ply+1].status.Has(movegen.Lost)
}

// threatens reports whether the move just played from n wins, or makes a threat that the opponent must answer.
func (w *worker) threatens(n *node) bool {
	return w.frames[n.ply+1].status.Has(movegen.Threatened | movegen.Lost)
}

// lateMoveLimit returns how many moves n tries before late move pruning skips the quiet ones.
func (w *worker) lateMoveLimit(n *node) int {
	p := w.parameters
	if n.improving {
		return (10*p.LMPImprovingBase + p.LMPImprovingSlope*n.depth*n.depth) / 100
	}
	return (10*p.LMPBase + p.LMPSlope*n.depth*n.depth) / 100
}

// seePrunes reports whether a move loses more material, by static exchange evaluation, than the remaining depth could
// justify.
func (w *worker) seePrunes(n *node, c *candidate, reduced int) bool {
	p := w.parameters
	if n.depth > p.SEEPruningDepth {
		return false
	}
	loss := p.SEENoisyMargin * eval.Score(n.depth)
	if c.quiet {
		loss = p.SEEQuietMargin * eval.Score(reduced*reduced)
	}
	return !w.evaluator.GainsAtLeast(&n.position, c.move, -loss)
}
