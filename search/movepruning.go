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
	// Until one move is known not to lose, pruning the others could report a false loss.
	mayPrune := n.best >= -w.maxEval && !w.seeksQuickWin(n)
	if mayPrune && w.skipsLateMove(n, c, mp) {
		return false
	}
	if w.weigh(n, c); !mayPrune {
		w.play(n.ply, c.move)
		return true
	}
	reduced := max(n.depth-c.reduction/onePly, 0) // one more than the depth of its reduced search
	switch {
	case w.seePrunes(n, c, reduced):
		return n.status.Has(movegen.Menacing) && w.endsGame(n, c.move)
	case !c.quiet:
		w.play(n.ply, c.move)
		return w.threatens(n) || !w.isFutileCapture(n, c, reduced)
	case c.number > n.lateMoves || w.historyPrunes(n, c):
		return w.playsThreat(n, c.move)
	default:
		return w.playUnlessFutile(n, c, reduced)
	}
}

// seeksQuickWin reports whether the mover is so far ahead, so near the root, that nothing is pruned. Only the win itself
// remains to be found, and any quiet move may be that win, whatever the evaluation says. Farther from the root, depth finds
// more wins than breadth does.
func (w *worker) seeksQuickWin(n *node) bool {
	const nearRoot = 4 // plies
	return n.alpha >= w.parameters.NoPruningAlpha && n.ply <= nearRoot
}

// skipsLateMove reports whether late move pruning skips a move unseen: it cannot threaten, or it is too late even for that.
// It also tells the picker when to give up the quiet moves.
func (w *worker) skipsLateMove(n *node, c *candidate, mp *movePicker) bool {
	late, limitsThreats := c.number-n.lateMoves, !n.pv && !n.status.Has(movegen.Menacing)
	mp.skipQuiet = limitsThreats && late >= w.parameters.LMPThreats
	return late > 0 && c.quiet && (limitsThreats && late > w.parameters.LMPThreats || !w.mayThreaten(n, c.move))
}

func (w *worker) historyPrunes(n *node, c *candidate) bool {
	p := w.parameters
	return n.depth <= p.HistoryPruningDepth && c.history < -p.HistoryPruningMargin*n.depth && !n.status.Has(movegen.Threatened)
}

// playUnlessFutile is futility pruning of a quiet move. It raises n.best to the most that a pruned move could have scored,
// so that n's score stays a true upper bound.
func (w *worker) playUnlessFutile(n *node, c *candidate, reduced int) bool {
	p := w.parameters
	bound := n.staticEval + p.FutilityBase + p.FutilityMargin*eval.Score(reduced)
	if bound > n.alpha || reduced > p.FutilityDepth || n.status.Has(movegen.Threatened) || w.marginsMislead(n) {
		w.play(n.ply, c.move)
		return true
	}
	if w.playsThreat(n, c.move) {
		return true
	}
	n.best, n.lateMoves = max(n.best, bound), min(n.lateMoves, c.number+p.LMPAfterFutility)
	return false
}

// playsThreat reports whether a quiet move threatens or wins. If so, it has been played into the next frame.
func (w *worker) playsThreat(n *node, m board.Move) bool {
	if !w.mayThreaten(n, m) {
		return false
	}
	w.play(n.ply, m)
	return w.threatens(n)
}

// mayThreaten reports whether a quiet move has to be played to know whether it threatens.
func (w *worker) mayThreaten(n *node, m board.Move) bool {
	if !n.hasThreatFilter {
		n.threatFilter, n.hasThreatFilter = w.rules.ThreatFilter(&n.position), true
	}
	return n.threatFilter.Admits(n.position.Mover(m).Kind(), m)
}

// isFutileCapture is futility pruning of a noisy move, which counts the material that it gains.
func (w *worker) isFutileCapture(n *node, c *candidate, reduced int) bool {
	p := w.parameters
	if n.status.Has(movegen.Threatened) || reduced > p.CaptureFutilityDepth || w.marginsMislead(n) {
		return false
	}
	return n.staticEval+w.evaluator.Gain(&n.position, c.move)+p.CaptureFutilityBase+p.CaptureFutilityMargin*eval.Score(reduced) <= n.alpha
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
