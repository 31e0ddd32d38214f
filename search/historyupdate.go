package search

import (
	"conjure/board"
	"conjure/search/internal/tt"
)

// maxTried is how many of the moves that failed before the best get a malus.
const maxTried = 32

// depthBonus returns the size of a history bonus or malus, which grows with the depth up to a maximum.
func depthBonus(depth, slope, most int) int { return min(slope*(2*depth-1)/2, most) }

func (w *worker) historyBonus(depth int) int {
	return depthBonus(depth, w.parameters.HistoryBonusSlope, w.parameters.HistoryBonusMax)
}

// updateHistoryFromBest runs when a move has beaten alpha. That counts as a ply deeper if the static evaluation did not
// foresee a cutoff.
func (w *worker) updateHistoryFromBest(n *node, best board.Move, tried []board.Move) {
	w.rewardBest(n.ply, n.depth+when(n.staticEval < n.beta, 1), best, tried)
}

// rewardBest gives a bonus to the best move, and a malus to those tried before it. A quiet move also becomes a killer. After
// a noisy one, the quiet moves are left alone.
func (w *worker) rewardBest(ply, depth int, best board.Move, tried []board.Move) {
	f := &w.frames[ply]
	quiet := !f.position.IsNoisy(best)
	if quiet && f.killers[0] != best {
		f.killers, w.killerPlies = [2]board.Move{best, f.killers[0]}, max(w.killerPlies, ply+1)
	}
	w.updateHistory(f, best, w.historyBonus(depth))
	malus := depthBonus(depth, w.parameters.HistoryMalusSlope, w.parameters.HistoryMalusMax)
	for _, m := range tried {
		if quiet || f.position.IsNoisy(m) {
			w.updateHistory(f, m, -malus)
		}
	}
}

func (w *worker) updateHistory(f *frame, m board.Move, bonus int) {
	if f.position.IsNoisy(m) {
		w.history.noisyEntry(f, m).update(bonus)
		return
	}
	i, tables := newPieceTo(f.position.Mover(m), m), w.history.quietTables(f)
	w.history.main[m.From()][i].update(bonus)
	w.history.threat[f.threatIndex(m)][i].update(bonus)
	tables.pawn[i].update(bonus * w.parameters.PawnHistoryBonus / 100)
	tables.updateContinuations(i, bonus)
}

func (t quietTables) updateContinuations(i pieceTo, bonus int) {
	t.first[i].update(bonus)
	t.second[i].update(bonus)
	t.fourth[i].update(bonus / 2)
}

// updateHistoryFromTTCutoff gives a bonus to a quiet move that causes a cutoff according to the TT.
func (w *worker) updateHistoryFromTTCutoff(f *frame, m board.Move, depth int) {
	if m != board.NoMove && !f.position.IsNoisy(m) {
		i, bonus := newPieceTo(f.position.Mover(m), m), w.historyBonus(depth)*w.parameters.TTCutoffBonus/100
		w.history.main[m.From()][i].update(bonus)
		w.history.quietTables(f).updateContinuations(i, bonus)
	}
}

// updateHistoryFromResearch gives a bonus to a reduced quiet move whose deeper search confirms that it beats alpha, and
// otherwise a malus.
func (w *worker) updateHistoryFromResearch(n *node, m board.Move, confirmed bool) {
	bonus := w.historyBonus(n.depth) * w.parameters.ResearchBonus / 100
	if !confirmed {
		bonus = -bonus
	}
	w.history.quietTables(n.frame).updateContinuations(newPieceTo(n.position.Mover(m), m), bonus)
}

// previousQuietMove returns the parent frame of ply and the move played from it, and reports whether that move was quiet.
func (w *worker) previousQuietMove(ply int) (parent *frame, m board.Move, ok bool) {
	parent, m = &w.frames[ply-1], w.frames[ply].lastMove
	return parent, m, m != board.Pass && !parent.position.IsNoisy(m)
}

// updateHistoryFromEvalDiff gives the quiet move that led to ply a bonus or malus for how it changed the static evaluation.
func (w *worker) updateHistoryFromEvalDiff(ply int) {
	const limit = 150
	if parent, m, ok := w.previousQuietMove(ply); ok && parent.staticEval != noScore {
		diff := min(max(-w.frames[ply].staticEval-parent.staticEval+tempo, -limit), limit)
		w.history.main[m.From()][w.frames[ply].recent[0]%pieceTos].update(int(diff) * w.parameters.EvalDiffBonus)
	}
}

// tempo is about twice the worth of having the move. Two evaluations in a row each include that worth for their own side, so
// their difference must be corrected for it.
const tempo = 30

// updateHistoryFromResult runs after the move loop. It updates correction history and, if n has unexpectedly failed low,
// gives a bonus to the opponent's quiet move that led to it.
func (w *worker) updateHistoryFromResult(n *node) {
	if n.noMoves {
		return
	}
	w.updateCorrectionHistory(n)
	if parent, m, ok := w.previousQuietMove(n.ply); ok && n.bound() == tt.Upper && (n.pv || n.cutNode) {
		w.updateHistory(parent, m, w.historyBonus(n.depth)*w.parameters.FailLowBonus/100)
	}
}
