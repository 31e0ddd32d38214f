package search

import (
	"conjure/board"
	"conjure/eval"
	"conjure/search/internal/table"
)

// node is one visit to a position.
type node struct {
	*frame
	ply, depth  int
	alpha, beta eval.Score
	entry       table.Entry

	pv        bool // the window is open, so the line matters and not only the score
	prominent bool // it is open now, or was in an earlier visit
	expectCut bool // the node will probably fail high
	improving bool // the evaluation is better than on the mover's last turn

	hintExtension int        // in plies, for the table's move
	excluded      board.Move // the table's move, while the others are searched without it

	moveless bool       // there turned out to be no move
	best     eval.Score // so far; -infinity before the first move
	bestMove board.Move // the last that beat alpha
}

// consider takes in the score of a move just searched, and reports whether it cuts n off.
func (w *worker) consider(n *node, m board.Move, score eval.Score) (cutoff bool) {
	n.best = max(n.best, score)
	if score <= n.alpha {
		return false
	}
	n.alpha, n.bestMove = score, m
	if n.pv {
		w.extendPV(n.ply, m)
	}
	return score >= n.beta
}

// bound tells how n's best score, once its moves are done, relates to the true one.
func (n *node) bound() table.Bound {
	switch {
	case n.best >= n.beta:
		return table.Lower
	case n.bestMove != board.NoMove:
		return table.Exact
	default:
		return table.Upper
	}
}

// record stores what a search of n has found.
func (w *worker) record(n *node) {
	if !n.moveless {
		w.table.Store(n.position.Key(), table.NewEntry(n.bestMove, n.best, n.bound(), n.depth, n.ply).WithProminence(n.prominent), n.raw)
	}
}
