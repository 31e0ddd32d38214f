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
// without a square. They rule out most moves at a glance, but the rest have to be played before they can be pruned.
func (w *worker) playUnlessPruned(n *node, c *candidate, mp *movePicker) bool {
	p := w.parameters
	// Until one move is known not to lose, pruning the others could report a false loss.
	if n.best < -w.maxEval || n.alpha >= p.NoPruningAlpha {
		w.weigh(n, c)
		w.play(n.ply, c.move)
		return true
	}
	late, menacing := c.number-n.lateMoves, n.status.Has(movegen.Menacing)
	mayPruneLate := !n.pv && !menacing
	mp.skipQuiet = mayPruneLate && late >= p.LMPThreats
	if late > 0 && c.quiet && (mayPruneLate && late > p.LMPThreats || !w.mayThreaten(n, c.move)) {
		return false
	}
	w.weigh(n, c)
	depth := max(n.depth-w.baseReduction(n, c)/onePly, 0) // one more than the depth of its reduced search
	if w.seePrunes(n, c, depth) {
		return menacing && w.endsGame(n, c.move)
	}
	bound, futile := w.futility(n, c, depth)
	if !c.quiet || late <= 0 && !futile {
		w.play(n.ply, c.move)
		return true
	}
	if w.mayThreaten(n, c.move) {
		if w.play(n.ply, c.move); w.threatens(n) {
			return true
		}
	}
	if late <= 0 {
		n.best = max(n.best, bound)
	}
	return false
}

// futility applies history pruning and futility pruning to a quiet move. Futility pruning also gives the most that the move
// could score, to which n.best must be raised so that it stays a true upper bound.
func (w *worker) futility(n *node, c *candidate, reduced int) (bound eval.Score, futile bool) {
	p := w.parameters
	if n.status.Has(movegen.Threatened) {
		return -infinity, false
	}
	if n.depth <= p.HistoryPruningDepth && c.history < -p.HistoryPruningMargin*n.depth {
		return -infinity, true
	}
	bound = n.staticEval + p.FutilityBase + p.FutilityMargin*eval.Score(reduced)
	return bound, reduced <= p.FutilityDepth && bound <= n.alpha
}

// mayThreaten reports whether a quiet move has to be played to know whether it threatens.
func (w *worker) mayThreaten(n *node, m board.Move) bool {
	if !n.hasThreatFilter {
		n.threatFilter, n.hasThreatFilter = w.rules.ThreatFilter(&n.position), true
	}
	return n.threatFilter.Admits(n.position.Mover(m).Kind(), m)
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
		// No exchange can begin if the move neither enters an attacked square nor leaves one, which might uncover an attack.
		if n.threatIndex(c.move) == 0 && !w.reserveWatches(&n.position, c.move.To()) {
			return false
		}
		loss = p.SEEQuietMargin * eval.Score(reduced*reduced)
	}
	return !w.evaluator.GainsAtLeast(&n.position, c.move, -loss)
}

// reserveWatches reports whether a piece in the opponent's reserve might capture on s.
func (w *worker) reserveWatches(p *board.Position, s board.Square) bool {
	return p.Reserve()&w.homes.Of(p.SideToMove().Other())&w.homes.Watchers(s) != 0
}
