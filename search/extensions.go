package search

import (
	"conjure/board"
	"conjure/eval"
	"conjure/search/internal/tt"
)

// mayExtend stops extensions at twice the root depth, so that a long series of them cannot explode the search.
func (w *worker) mayExtend(n *node) bool { return n.ply < 2*w.depth }

// singularSearch decides on the singular extension. It searches the moves of n other than the TT move at half the depth. If
// all are clearly worse, the TT move is singular, and is extended by up to three plies. If another move also beats beta, n is
// cut off (multi-cut). Otherwise a TT move that is expected to fail high gets a negative extension.
//
// In a small ending that is known to be won many moves are forced, and extending them all would leave no depth for finding the mate.
func (w *worker) singularSearch(n *node) (score eval.Score, cutoff bool) {
	const depthSlack = 3
	p, ttScore := w.parameters, n.ttEntry.Score(n.ply)
	if n.depth < p.SingularDepth || n.ttEntry.Move() == board.NoMove || n.ttEntry.Bound()&tt.Lower == 0 ||
		n.ttEntry.Depth() < n.depth-depthSlack || ttScore.IsDecisive() || w.isSmallKnownWin(n, ttScore) || !w.mayExtend(n) {
		return 0, false
	}
	singularBeta := ttScore - p.SingularMargin*eval.Score(n.depth)/16
	others := *n
	others.excluded, others.depth, others.alpha, others.beta, others.pv = n.ttEntry.Move(), (n.depth-1)/2, singularBeta-1, singularBeta, false
	switch w.searchMoves(&others); {
	case w.stopped:
		return 0, true
	case others.best < singularBeta-p.TripleExtensionMargin && !n.pv && !n.position.IsNoisy(n.ttEntry.Move()):
		n.ttMoveExtension = 3
	case others.best < singularBeta-p.DoubleExtensionMargin && !n.pv:
		n.ttMoveExtension = 2
	case others.best < singularBeta:
		n.ttMoveExtension = 1
	case others.best >= n.beta && !n.pv:
		return others.best, true
	case !n.pv && (ttScore >= n.beta || n.cutNode):
		n.ttMoveExtension = -2
	case ttScore >= n.beta:
		n.ttMoveExtension = -1
	}
	return 0, false
}

// extension returns the extra plies for the move just entered: the singular extension, or else the threat extension, which
// is the check extension of orthodox chess.
func (w *worker) extension(n *node, c *candidate) int {
	switch {
	case n.ttMoveExtension != 0 && c.move == n.ttEntry.Move():
		return n.ttMoveExtension
	case n.depth <= w.parameters.ThreatExtensionDepth && w.threatens(n) && w.mayExtend(n) && w.evaluator.GainsAtLeast(&n.position, c.move, 0):
		return 1
	default:
		return 0
	}
}

// hindsightExtension returns the plies to add to a node that its parent has reduced, now that the static evaluation tells
// how the move turned out: one more if it was much reduced and has gained, and one less if it has lost much.
func (w *worker) hindsightExtension(n *node) int {
	p, before := w.parameters, w.frames[n.ply-1].staticEval
	if n.reduction == 0 || before == noScore {
		return 0
	}
	switch loss := n.staticEval + before; {
	case n.reduction >= p.HindsightReduction && loss < 0:
		return 1
	case n.depth >= 2 && loss > p.HindsightMargin:
		return -1
	default:
		return 0
	}
}

// researchExtension returns the plies to add to the re-search of a reduced move that has beaten alpha: one more if it is far
// better than the best move so far, and one less if it is barely better.
func (w *worker) researchExtension(n *node, score eval.Score) int {
	switch {
	case n.ply == 0:
		return 0
	case score > n.best+w.parameters.LMRDeeperMargin && w.mayExtend(n):
		return 1
	case score < n.best+eval.Score(n.depth) && !n.pv:
		return -1
	default:
		return 0
	}
}
