package search

import (
	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
)

// admit plays a move into the next frame, unless it is not worth a search.
//
// What threatens is for the rules to say: a check, a run to the goal, a king left
// without a square. So a move that looks hopeless is often played, to ask them.
func (w *worker) admit(n *node, c *candidate, pk *picker) bool {
	// Until one move is known not to lose, skipping others could invent a loss.
	if n.best < -w.mostStatic || n.alpha >= w.parameters.Rout {
		w.play(n.ply, c.move)
		return true
	}
	depth := max(n.depth-w.lateness(n, c)/onePly, 0) // one more than its first search would have
	late, menacing := c.number-w.moveAllowance(n), n.status.Has(movegen.Menacing)
	hurried := !n.pv && !menacing
	pk.skipQuiet = hurried && late >= w.parameters.LateThreats
	if hurried && c.quiet && late > w.parameters.LateThreats {
		return false
	}
	if w.losesMaterial(n, c, depth) {
		return menacing && w.endsGame(n, c.move)
	}
	if w.play(n.ply, c.move); !c.quiet || w.threatens(n) {
		return true
	}
	return late <= 0 && !w.isFutile(n, c, depth)
}

// isFutile reports whether a quiet move has failed too often, or n is too far below alpha for it.
// In the latter case, what it could have hoped for bounds n's score.
func (w *worker) isFutile(n *node, c *candidate, reduced int) bool {
	p := w.parameters
	if n.status.Has(movegen.Threatened) {
		return false
	}
	if n.depth <= p.DisgraceDepth && c.merit < -p.DisgraceMerit*n.depth {
		return true
	}
	hope := n.static + p.FutilityBase + p.FutilityMargin*eval.Score(reduced)
	if reduced > p.FutilityDepth || hope > n.alpha {
		return false
	}
	n.best = max(n.best, hope)
	return true
}

// endsGame plays m into the next frame, and reports whether the opponent has lost by a rule of the variant.
func (w *worker) endsGame(n *node, m board.Move) bool {
	w.play(n.ply, m)
	return w.frames[n.ply+1].status.Has(movegen.Lost)
}

// threatens reports whether the move just played from n leaves the opponent no free move.
func (w *worker) threatens(n *node) bool {
	return w.frames[n.ply+1].status.Has(movegen.Threatened | movegen.Lost)
}

// moveAllowance returns how many moves n may try before the quiet ones count as late.
func (w *worker) moveAllowance(n *node) int {
	p := w.parameters
	if n.improving {
		return (10*p.LateMovesImproving + p.LateMovesImprovingSlope*n.depth*n.depth) / 100
	}
	return (10*p.LateMoves + p.LateMovesSlope*n.depth*n.depth) / 100
}

// losesMaterial reports whether a move gives up more than a search to the reduced depth could justify.
func (w *worker) losesMaterial(n *node, c *candidate, reduced int) bool {
	p := w.parameters
	if n.depth > p.ExchangeDepth {
		return false
	}
	loss := p.NoisyLoss * eval.Score(n.depth)
	if c.quiet {
		loss = p.QuietLoss * eval.Score(reduced*reduced)
	}
	return !w.evaluator.GainsAtLeast(&n.position, c.move, -loss)
}
