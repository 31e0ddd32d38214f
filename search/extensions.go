package search

import (
	"conjure/board"
	"conjure/eval"
	"conjure/search/internal/table"
)

// mayExtend keeps a long series of extensions from running away.
func (w *worker) mayExtend(n *node) bool { return n.ply < 2*w.depth }

// testHint searches the other moves of n, shallowly, against the table's. If all
// are clearly worse, the node hangs on that move, which earns it more depth. If
// another beats beta too, one of the two should hold, and n is cut off.
func (w *worker) testHint(n *node) (score eval.Score, cutoff bool) {
	const depthSlack = 3
	p, hinted := w.parameters, n.entry.Score(n.ply)
	if n.depth < p.SingularDepth || n.entry.Move() == board.NoMove || n.entry.Bound()&table.Lower == 0 ||
		n.entry.Depth() < n.depth-depthSlack || hinted.IsDecisive() || !w.mayExtend(n) {
		return 0, false
	}
	bar := hinted - p.SingularMargin*eval.Score(n.depth)/16
	rest := *n
	rest.excluded, rest.depth, rest.alpha, rest.beta, rest.pv = n.entry.Move(), (n.depth-1)/2, bar-1, bar, false
	switch w.searchMoves(&rest); {
	case w.stopped:
		return 0, true
	case rest.best < bar-p.DoubleMargin && !n.pv:
		n.hintExtension = 2
	case rest.best < bar:
		n.hintExtension = 1
	case rest.best >= n.beta && !n.pv:
		return rest.best, true
	case !n.pv && (hinted >= n.beta || n.expectCut):
		n.hintExtension = -2
	case hinted >= n.beta:
		n.hintExtension = -1
	}
	return 0, false
}

// extension returns the extra plies for the move just entered.
func (w *worker) extension(n *node, c *candidate) int {
	switch {
	case n.hintExtension != 0 && c.move == n.entry.Move():
		return n.hintExtension
	case n.depth <= w.parameters.ThreatDepth && w.threatens(n) && w.mayExtend(n) && w.evaluator.GainsAtLeast(&n.position, c.move, 0):
		return 1
	default:
		return 0
	}
}

// secondThoughts returns the extra plies for a reduced move whose score has beaten alpha.
func (w *worker) secondThoughts(n *node, score eval.Score) int {
	switch {
	case n.ply == 0:
		return 0
	case score > n.best+w.parameters.DeeperMargin && w.mayExtend(n):
		return 1
	case score < n.best+eval.Score(n.depth) && !n.pv:
		return -1
	default:
		return 0
	}
}
