package search

import (
	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
)

// parryDepth is how many plies past QuiescenceDepth threats are still answered.
const parryDepth = 4

// quiesce returns the score of the position at ply, which is beyond plies past
// the horizon, once the noisy moves have played out. A threatened side must
// parry; any other may stand on its evaluation.
//
// Inlined into the loop of quiesceMoves, its node would move to the heap.
//
//go:noinline
func (w *worker) quiesce(ply, beyond int, alpha, beta eval.Score) eval.Score {
	f, pv := &w.frames[ply], beta-alpha > 1
	if score, ok := w.settled(ply, pv); ok {
		return score
	}
	// Evaluating first hides the wait for the table, which then is often not needed.
	threatened := f.status.Has(movegen.Threatened)
	if threatened && beyond >= w.parameters.QuiescenceDepth+parryDepth {
		return w.evaluate(ply)
	}
	if w.appraise(ply, noScore, false); !threatened && (f.static >= beta || beyond >= w.parameters.QuiescenceDepth) {
		return f.static
	}
	entry, _, _ := w.table.Probe(f.position.Key())
	if score := entry.Score(ply); !pv && entry.Settles(score, beta) {
		return score
	}
	n := node{frame: f, ply: ply, beta: beta, pv: pv, prominent: entry.IsProminent(), entry: entry, best: -infinity}
	if !threatened {
		if n.best = n.estimate(); n.best >= beta {
			return n.best
		}
	}
	n.alpha = max(alpha, n.best)
	return w.quiesceMoves(&n, beyond)
}

// quiesceMoves tries the noisy moves or parries of n, whose best score so far is
// that of not moving, if that is allowed.
func (w *worker) quiesceMoves(n *node, beyond int) eval.Score {
	p, threatened := &n.position, n.status.Has(movegen.Threatened)
	pk := noisyPicker(n)
	last, tried := board.NoMove, 0
	for m := w.pick(&pk); m != board.NoMove; m = w.pick(&pk) {
		if n.best >= -w.mostStatic {
			// One parry that holds is enough.
			if threatened && !p.IsNoisy(m) || tried >= w.parameters.QuiescenceWidth {
				break
			}
			// One choice of summon or promotion stands for the others.
			if tried > 0 && sharesRoute(m, last) {
				continue
			}
			if hope := n.static + w.evaluator.Gain(p, m) + w.parameters.DeltaMargin; !threatened && hope <= n.alpha {
				n.best = max(n.best, min(hope, w.mostStatic))
				continue
			}
		}
		if last, tried = m, tried+1; !w.enter(n.ply, m) {
			return 0
		}
		t := w.tollAt(n.ply+1, -n.beta)
		alpha, beta := t.window(-n.beta, -n.alpha)
		score := -t.paid(w.quiesce(n.ply+1, beyond+1, alpha, beta))
		if w.stopped {
			return 0
		}
		if w.consider(n, m, score) {
			break
		}
	}
	if n.best == -infinity {
		return w.withoutMoves(n.ply, n.pv)
	}
	w.record(n)
	return n.best
}

// sharesRoute reports whether two moves differ only in what they summon or promote to.
// A creation comes from its home, so it may have the squares of another piece's move.
func sharesRoute(a, b board.Move) bool {
	return a.Type() == b.Type() && a.From() == b.From() && a.To() == b.To()
}
