package search

import (
	"conjure/eval"
	"conjure/movegen"
	"conjure/search/internal/tuning"
)

// With the parameter Toll, a search looks for the win that is cheapest to prove, and not for
// the quickest. A proof must answer every defence, so each turn of the losing side multiplies
// its size. Scores are the logarithm of that size, so such a turn costs the winner a toll,
// which grows with the loser's choice of moves. A won game is worth [tuning.Won], and no score is decisive.

// toll is what the mover gains, if it is behind, just by having moves. It is 0 in ordinary searches.
type toll eval.Score

// tollAt returns the toll of the position at ply, which is to be searched above alpha.
func (w *worker) tollAt(ply int, alpha eval.Score) toll {
	if w.parameters.Toll == 0 {
		return 0
	}
	return w.tollOf(&w.frames[ply], alpha)
}

func (w *worker) tollOf(f *frame, alpha eval.Score) toll {
	var moves int
	switch {
	case alpha >= 0: // a score that pays is only an upper bound then, so counting is not worth the time
		moves = movegen.MaxMoves
	case f.status.Has(movegen.Threatened):
		moves = len(w.rules.Generate(&f.position, movegen.Parries, &w.buffer))
	default:
		moves = w.rules.Count(&f.position)
	}
	return toll(w.parameters.Toll * logarithm(moves+1) / 256)
}

// paid returns what a position's score comes to with the toll, which never turns it into a lead.
func (t toll) paid(score eval.Score) eval.Score { return max(score, min(score+eval.Score(t), 0)) }

// window returns the bounds that come to alpha and beta with the toll.
func (t toll) window(alpha, beta eval.Score) (eval.Score, eval.Score) {
	if alpha < 0 {
		alpha -= eval.Score(t)
	}
	if beta <= 0 {
		beta -= eval.Score(t)
	}
	return alpha, beta
}

// descend is alphaBeta for a position that a move has just reached.
func (w *worker) descend(ply, depth int, alpha, beta eval.Score, expectCut bool) eval.Score {
	t := w.tollAt(ply, alpha)
	alpha, beta = t.window(alpha, beta)
	return t.paid(w.alphaBeta(ply, depth, alpha, beta, expectCut))
}

// winIn returns the score of a win after so many plies.
func (w *worker) winIn(plies int) eval.Score {
	if w.parameters.Toll != 0 {
		return tuning.Won
	}
	return eval.WinIn(plies)
}

// mostStatic bounds the scores that do not rest on a win.
func mostStatic(p *tuning.Parameters) eval.Score {
	const leastProof = 80
	if p.Toll != 0 {
		return tuning.Won - leastProof
	}
	return eval.MaxStatic
}

// evaluate returns the evaluator's score at ply or, with tolls, the one that deep searches
// tend to find at such a lead. In Heaven that is close to two straight lines.
func (w *worker) evaluate(ply int) eval.Score {
	score := w.evaluator.Evaluate(&w.frames[ply].position, ply)
	if w.parameters.Toll == 0 {
		return score
	}
	lead := max(score, -score)
	lead = min(lead*5/4, 1400+lead*2/5, w.mostStatic)
	if score < 0 {
		return -lead
	}
	return lead
}
