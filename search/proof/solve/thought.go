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

// Thought is the nodes that the engine gets to choose a move. A first choice
// gets leastThought, and four times as much again while it is hasty, up to firstThought.
const leastThought, firstThought, mostThought uint64 = 1 << 8, 1 << 12, 1 << 32

const (
	// A move that scores less than hopeful is not worth trying to prove.
	hopeful eval.Score = 150
	// Below priced, tolls tell nothing, and a choice's score is the ordinary one, squeezed to stay there.
	priced eval.Score = 300
	// From nearlyWon on, it is worth looking for a move that leaves nothing to prove.
	nearlyWon = tuning.Won - 6*tuning.Fold
)

// newPricer returns a searcher whose scores tell how large a proof will be.
func (s *Solver) newPricer() *search.Searcher {
	parameters := tuning.For(s.rules)
	parameters.Toll, parameters.Rout, parameters.LateThreats = 40, eval.WinIn(0), 20
	return search.New(s.rules, s.newEvaluator, &parameters)
}

// sizeOf returns the positions that a score leads one to expect in a proof, or infinity if they are beyond guessing.
func sizeOf(score eval.Score) float64 {
	if score < priced {
		return math.Inf(1)
	}
	return math.Exp(float64(tuning.Won-score) / float64(tuning.Fold))
}

// deserved returns the most thought that a choice gets before it is tried. That is in proportion
// to the size of its proof, which a better move would divide.
func deserved(score eval.Score) uint64 {
	const nodesPerPosition, most = 30, 1 << 28
	return uint64(min(nodesPerPosition*sizeOf(score), most))
}

// think returns a new choice, or nil if no move is hopeful.
func (w *worker) think(at *board.Position, p *problem, old *choice) *choice {
	game := movegen.NewGameAt(w.rules, at)
	moves := slices.DeleteFunc(game.LegalMoves(), func(m board.Move) bool { return slices.Contains(p.refuted, m) || slices.Contains(p.shunned, m) })
	c := &choice{score: -eval.WinIn(0), thought: max(p.thought.Load(), leastThought)}
	if len(moves) > 0 {
		w.pick(c, game, moves, old)
	}
	if c.score.IsLoss() && len(p.shunned) == 0 && !w.stopped() {
		p.hopeless.Store(true)
	}
	if c.score < hopeful {
		return nil
	}
	if old != nil && old.attempt.Load() != nil {
		w.stayWith(old, c, game)
	}
	return c
}

// pick fills in a choice among moves.
func (w *worker) pick(c *choice, game *movegen.Game, moves []board.Move, old *choice) {
	var best board.Move
	for mayClose := true; ; c.thought *= 4 {
		best, c.score = w.judge(game, moves, c.thought)
		if mayClose && c.score >= nearlyWon {
			if m, found := w.closingMove(game.Position(), moves); found {
				c.text, c.score, c.hasty = movegen.FormatMove(w.rules, m), tuning.Won, false
				return
			}
			mayClose = false
		}
		// A score that more thought has not changed rests on lines that are seen to their ends.
		c.hasty = c.score >= priced && 4*c.thought <= deserved(c.score) && (old == nil || old.score != c.score)
		if c.thought >= firstThought || !c.hasty && c.score >= priced {
			break
		}
	}
	c.text = movegen.FormatMove(w.rules, best)
}

// stayWith puts an old move, which has had work, back into a new choice, unless that is clearly cheaper.
func (w *worker) stayWith(old, c *choice, game *movegen.Game) {
	const clearly = tuning.Fold * 2 / 5
	if m, err := movegen.ParseMove(w.rules, game.Position(), old.text); err == nil && c.text != old.text && c.score < tuning.Won {
		if _, score := w.judge(game, []board.Move{m}, c.thought/2); score >= c.score-min(clearly, (c.score-hopeful)/8) {
			c.text, c.score = old.text, score
		}
	}
	if c.text == old.text {
		c.attempt.Store(old.attempt.Load())
	}
}

// judge returns the cheapest of some moves or, if none has a price, the best. Tolls hide a loss, and
// also a long win whose lines keep meeting.
func (w *worker) judge(game *movegen.Game, moves []board.Move, nodes uint64) (board.Move, eval.Score) {
	if m, score := w.ask(w.pricer, game, moves, nodes); score >= priced {
		return m, score
	}
	m, score := w.ask(w.player, game, moves, nodes)
	return m, min(score, hopeful+(score-hopeful)/8, priced-1)
}

func (w *worker) ask(engine *search.Searcher, game *movegen.Game, moves []board.Move, nodes uint64) (board.Move, eval.Score) {
	result := engine.Search(w.ctx, game, search.Limits{Nodes: nodes, Moves: moves}, nil)
	w.spend(result.Nodes)
	w.work += nodes/4 - min(result.Nodes, nodes/4) // a search that ends early must still use up credit
	return result.Best, result.Score
}
