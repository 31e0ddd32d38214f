package search

import (
	"conjure/eval"
	"conjure/movegen"
	"conjure/search/internal/tuning"
)

// Tolls are Conjure's own technique, for the solver. With the parameter Toll, a search looks for the win with the
// smallest proof instead of the quickest win. A proof must answer every defence, so each turn of the losing side
// multiplies its size by the number of moves there. On a logarithmic scale that is a sum: a won game scores
// [tuning.TollWin], and each such turn takes a toll off it. No score is then in the range of forced wins.

// toll is what the losing side gains at one of its turns, for having a choice of moves.
type toll eval.Score

// tollOf returns the toll of a position that is to be searched above alpha.
func (w *worker) tollOf(f *frame, alpha eval.Score) toll {
	var moves int
	switch {
	case alpha >= 0: // a score that the toll changes fails low anyway, so the largest toll is a safe bound and saves counting
		moves = movegen.MaxMoves
	case f.status.Has(movegen.Threatened):
		moves = len(w.rules.Generate(&f.position, movegen.Parries, &w.buffer))
	default:
		moves = w.rules.Count(&f.position)
	}
	return toll(w.parameters.Toll * logarithm(moves+1) / 256)
}

// apply adds the toll to the mover's score if that is negative, but never raises it above 0.
func (t toll) apply(score eval.Score) eval.Score { return max(score, min(score+eval.Score(t), 0)) }

// window is the inverse of apply: it returns the window to search with, so that the result with the toll falls within alpha
// and beta.
func (t toll) window(alpha, beta eval.Score) (eval.Score, eval.Score) {
	if alpha < 0 {
		alpha -= eval.Score(t)
	}
	if beta <= 0 {
		beta -= eval.Score(t)
	}
	return alpha, beta
}

// descend calls alphaBeta on the position that a move has just reached, and applies any toll.
func (w *worker) descend(ply, depth int, alpha, beta eval.Score, cutNode bool) eval.Score {
	if w.parameters.Toll != 0 {
		t := w.tollOf(&w.frames[ply], alpha)
		alpha, beta = t.window(alpha, beta)
		return t.apply(w.alphaBeta(ply, depth, alpha, beta, cutNode))
	}
	return w.alphaBeta(ply, depth, alpha, beta, cutNode)
}

// descendQuiescence is descend within quiescence search.
func (w *worker) descendQuiescence(ply, qPly int, alpha, beta eval.Score) eval.Score {
	if w.parameters.Toll != 0 {
		t := w.tollOf(&w.frames[ply], alpha)
		alpha, beta = t.window(alpha, beta)
		return t.apply(w.quiescence(ply, qPly, alpha, beta))
	}
	return w.quiescence(ply, qPly, alpha, beta)
}

// winIn returns the score of a win after so many plies.
func (w *worker) winIn(plies int) eval.Score {
	if w.parameters.Toll != 0 {
		return tuning.TollWin
	}
	return eval.WinIn(plies)
}

// maxEval returns the highest static evaluation. Any score above it comes from a forced win.
func maxEval(p *tuning.Parameters) eval.Score {
	const minProofToll = 80
	if p.Toll != 0 {
		return tuning.TollWin - minProofToll
	}
	return eval.MaxStatic
}

// withTolls converts an evaluation to the score which a deep search with tolls tends to find from such a lead. The
// conversion is two straight lines, fitted to Heaven.
func (w *worker) withTolls(score eval.Score) eval.Score {
	lead := max(score, -score)
	lead = min(lead*5/4, 1400+lead*2/5, w.maxEval)
	if score < 0 {
		return -lead
	}
	return lead
}
