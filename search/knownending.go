package search

import (
	"conjure/board"
	"conjure/eval"
)

// In games that end as chess does, the evaluation knows some endings exactly. Its scores then jump by far more than a pruning
// margin allows for. This file tells the search where that is so.

// isKnownWinOrLoss reports whether a score stands for an ending that the evaluation knows to be won for one side.
func (w *worker) isKnownWinOrLoss(score eval.Score) bool {
	return w.endsAsChess && max(score, -score) >= eval.KnownWin
}

// isSmallKnownWin reports whether n, with a score, is such an ending with so few men that the built-in bitbases have it.
func (w *worker) isSmallKnownWin(n *node, score eval.Score) bool {
	return w.isKnownWinOrLoss(score) && n.position.Occupied().Count() <= eval.MaxExactMen
}

// nearsKnownEnding reports whether a move may lead to a known ending or to a fortress.
func (w *worker) nearsKnownEnding(p *board.Position) bool {
	const fewDefenders = 3
	return w.endsAsChess && p.Reserve() == 0 &&
		(p.Occupied().Count() <= eval.MaxExactMen+1 || p.ByColor(p.SideToMove()).Count() <= fewDefenders)
}

// mustBeatKnownWin reports whether the mover is ahead, but has a known win elsewhere. Only a mate can be better, and its
// evaluation, which is on a lower scale, says nothing about that.
func (w *worker) mustBeatKnownWin(n *node) bool {
	return w.endsAsChess && n.alpha >= eval.KnownWin && !n.alpha.IsWin() && 0 < n.staticEval && n.staticEval < eval.KnownWin
}

// marginsMislead reports whether futility pruning must be left out at n.
func (w *worker) marginsMislead(n *node) bool {
	return w.nearsKnownEnding(&n.position) || w.mustBeatKnownWin(n)
}
