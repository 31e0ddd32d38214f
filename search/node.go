package search

import (
	"conjure/board"
	"conjure/eval"
	"conjure/search/internal/tt"
)

// node is one visit to a position.
type node struct {
	*frame
	ply, depth  int
	alpha, beta eval.Score
	ttEntry     tt.Entry

	pv        bool // a PV node: the window is open, so the line matters and not only the score
	ttPV      bool // a PV node now, or in an earlier visit according to the TT
	cutNode   bool // expected to fail high
	improving bool // the static evaluation is higher than on the mover's previous turn

	lateMoves       int        // how many moves are tried before late move pruning begins
	ttMoveExtension int        // in plies, as the singular search has decided
	excluded        board.Move // the TT move, which the singular search skips
	tableScore      eval.Score // a win or a loss from the endgame tables, or 0

	noMoves  bool       // the move picker found no move
	best     eval.Score // so far; -infinity before the first move
	bestMove board.Move // the last that beat alpha
}

// updateBest updates n's best score, alpha and PV with a move just searched, and reports whether it causes a beta cutoff.
func (w *worker) updateBest(n *node, m board.Move, score eval.Score) (cutoff bool) {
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
func (n *node) bound() tt.Bound {
	switch {
	case n.best >= n.beta:
		return tt.Lower
	case n.bestMove != board.NoMove:
		return tt.Exact
	default:
		return tt.Upper
	}
}

// storeInTT stores the result of n in the transposition table.
func (w *worker) storeInTT(n *node) {
	if !n.noMoves {
		w.tt.Store(n.position.Key(), tt.NewEntry(n.bestMove, n.best, n.bound(), n.depth, n.ply).WithPV(n.ttPV), n.rawEval)
	}
}
