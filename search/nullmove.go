package search

import (
	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
)

// nullMoveSearch is null move pruning. It gives the opponent two moves in a row. If a reduced search still reaches beta, a
// real move presumably would too.
func (w *worker) nullMoveSearch(n *node, estimate eval.Score) (score eval.Score, ok bool) {
	if estimate < n.beta || !n.cutNode || n.depth < 2 || n.lastMove == board.Pass || n.ply < w.nullMovePly || w.fearsZugzwang(n) {
		return 0, false
	}
	if !w.enter(n.ply, board.Pass) {
		return 0, true
	}
	w.frames[n.ply+1].repetitionStart = n.ply + 1
	p := w.parameters
	byEval := min(int((estimate-n.beta)*onePly/p.NullMoveEvalDivisor), 3*onePly)
	depth := n.depth - (p.NullMoveBase+p.NullMoveSlope*n.depth+byEval)/onePly
	if score = -w.descend(n.ply+1, depth, -n.beta, -n.alpha, false); score.IsWin() {
		score = n.beta // a win that needs a pass is not proved
	}
	return score, score >= n.beta && w.verifiesNullMove(n, depth)
}

// fearsZugzwang reports whether a pass could be the mover's best defence, and so hide a forced loss. That is so with little
// material, with few moves, and when it is losing anyway, since long wins are full of waiting moves.
func (w *worker) fearsZugzwang(n *node) bool {
	p := w.parameters
	return n.status.Has(movegen.ZugzwangProne) || n.beta < p.HopelessBeta || w.rules.Count(&n.position) <= p.ZugzwangMoves
}

// verifiesNullMove reports whether a null move's cutoff stands. At a deep node a real move must reach beta too, at the null
// move's depth, and without null moves in the first three quarters of that. Verifications do not nest.
func (w *worker) verifiesNullMove(n *node, depth int) bool {
	if n.depth < w.parameters.NullMoveVerificationDepth || depth <= 0 || w.nullMovePly > 0 {
		return true
	}
	w.nullMovePly, n.reduction = n.ply+1+depth*3/4, 0
	score := w.alphaBeta(n.ply, depth, n.alpha, n.beta, false)
	w.nullMovePly = 0
	return score >= n.beta || w.stopped
}
