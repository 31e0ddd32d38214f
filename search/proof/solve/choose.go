package solve

import (
	"math"
	"slices"

	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
	"conjure/search"
	"conjure/search/internal/tuning"
)

// A budget is the number of nodes that the engine gets to choose a move. A position's first search gets minBudget. While the
// result is provisional or gives no estimate of the proof's size, the budget is quadrupled at once, up to baseBudget.
const minBudget, baseBudget, maxBudget uint64 = 1 << 8, 1 << 12, 1 << 32

const (
	// A move that scores less than minScore is not worth trying to prove.
	minScore eval.Score = 150
	// minTollScore is the lowest score from a search with tolls that says anything about the size of the proof. Below it an
	// ordinary search chooses the move, and its score is scaled down to stay under minTollScore.
	minTollScore eval.Score = 300
	// From nearlyWon on, it is worth looking for a move that leaves nothing to prove.
	nearlyWon = tuning.TollWin - 6*tuning.TollScale
)

// newTollSearcher returns a searcher with tolls, whose scores estimate how large a proof will be: see
// [tuning.Parameters.Toll].
func (s *Solver) newTollSearcher() *search.Searcher {
	parameters := tuning.For(s.rules)
	parameters.Toll, parameters.NoPruningAlpha, parameters.LMPThreats = 40, eval.WinIn(0), 20
	parameters.HopelessBeta, parameters.ZugzwangMoves = -eval.WinIn(0), 0 // the proof is what shows the win
	return search.New(s.rules, s.newEvaluator, &parameters)
}

// proofSize returns the number of positions to expect in the proof of a move with a score, or infinity if the score is too
// low to tell.
func proofSize(score eval.Score) float64 {
	if score < minTollScore {
		return math.Inf(1)
	}
	return math.Exp(float64(tuning.TollWin-score) / float64(tuning.TollScale))
}

// budgetFor returns the largest budget that a choice gets before its proof is begun. It is in proportion to the size of that
// proof, because a better move saves a share of it.
func budgetFor(score eval.Score) uint64 {
	const nodesPerPosition, most = 30, 1 << 28
	return uint64(min(nodesPerPosition*proofSize(score), most))
}

// newChoice searches for the move to prove. It returns nil if none scores at least minScore.
func (w *worker) newChoice(at *board.Position, p *openNode, old *choice) *choice {
	game := movegen.NewGameAt(w.rules, at)
	moves := slices.DeleteFunc(game.LegalMoves(), func(m board.Move) bool { return slices.Contains(p.refuted, m) || slices.Contains(p.deferred, m) })
	c := &choice{score: -eval.WinIn(0), budget: max(p.budget.Load(), minBudget)}
	if len(moves) > 0 {
		w.searchChoice(c, game, moves, old)
	}
	if c.score.IsLoss() && len(p.deferred) == 0 && !w.stopped() {
		p.disproved.Store(true)
	}
	if c.score < minScore {
		return nil
	}
	if old != nil && old.replyList.Load() != nil {
		w.preferOldMove(old, c, game)
	}
	return c
}

// searchChoice fills in c with the best of moves. It may raise c's budget.
func (w *worker) searchChoice(c *choice, game *movegen.Game, moves []board.Move, old *choice) {
	var best board.Move
	for mayClose := true; ; c.budget *= 4 {
		best, c.score = w.bestMove(game, moves, c.budget)
		if mayClose && c.score >= nearlyWon {
			if m, found := w.closingMove(game.Position(), moves); found {
				c.text, c.score, c.provisional = movegen.FormatMove(w.rules, m), tuning.TollWin, false
				return
			}
			mayClose = false
		}
		// If a larger budget has not changed the score, the search has seen its lines to their ends, and more would not
		// help.
		c.provisional = c.score >= minTollScore && 4*c.budget <= budgetFor(c.score) && (old == nil || old.score != c.score)
		if c.budget >= baseBudget || !c.provisional && c.score >= minTollScore {
			break
		}
	}
	c.text = movegen.FormatMove(w.rules, best)
}

// preferOldMove keeps the old move, on whose proof work has been spent, unless the new one is clearly cheaper to prove.
func (w *worker) preferOldMove(old, c *choice, game *movegen.Game) {
	const clearly = tuning.TollScale * 2 / 5
	if m, err := movegen.ParseMove(w.rules, game.Position(), old.text); err == nil && c.text != old.text && c.score < tuning.TollWin {
		if _, score := w.bestMove(game, []board.Move{m}, c.budget/2); score >= c.score-min(clearly, (c.score-minScore)/8) {
			c.text, c.score = old.text, score
		}
	}
	if c.text == old.text {
		c.replyList.Store(old.replyList.Load())
	}
}

// bestMove returns the one of moves with the smallest expected proof. If the search with tolls scores too low to tell, an
// ordinary search chooses instead: tolls hide a loss, and also a long win whose lines keep transposing.
func (w *worker) bestMove(game *movegen.Game, moves []board.Move, nodes uint64) (board.Move, eval.Score) {
	if m, score := w.runSearch(w.tollSearcher, game, moves, nodes); score >= minTollScore {
		return m, score
	}
	m, score := w.runSearch(w.plainSearcher, game, moves, nodes)
	return m, min(score, minScore+(score-minScore)/8, minTollScore-1)
}

func (w *worker) runSearch(engine *search.Searcher, game *movegen.Game, moves []board.Move, nodes uint64) (board.Move, eval.Score) {
	result := engine.Search(w.ctx, game, search.Limits{Nodes: nodes, Moves: moves}, nil)
	w.spend(result.Nodes)
	w.work += nodes/4 - min(result.Nodes, nodes/4) // a search that ends early must still use up credit
	return result.Best, result.Score
}
