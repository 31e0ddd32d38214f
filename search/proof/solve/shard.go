package solve

import (
	"context"
	"slices"

	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
	"conjure/search"
	"conjure/search/proof/internal/movetable"
)

// Plan fixes the winner's first moves in a way that is the same on every machine with the same
// release and settings, and returns the number of positions that they leave to be proved.
// Call it before [Solver.Keep] on each machine, and before [Solver.Merge] on the one that joins the parts.
func (s *Solver) Plan(ctx context.Context) (parts int, err error) {
	const enoughParts, mostChoices, planningHash = 100, 100, 16
	w := s.newWorker(ctx, func(error) {})
	w.tollSearcher.Configure(search.Settings{Hash: planningHash})
	w.plainSearcher.Configure(search.Settings{Hash: planningHash})
	seen, waiting := map[board.Key]bool{}, slices.Clone(s.roots)
	s.parts = nil
	for choices := 0; len(waiting) > 0 && len(s.parts)+len(waiting) < enoughParts && choices < mostChoices; choices++ {
		at, known := waiting[0], len(waiting)
		if m := w.planMove(&at); m != board.NoMove {
			game := movegen.NewGameAt(s.rules, &at)
			_ = game.Play(m) // the engine's move is legal
			for _, reply := range game.LegalMoves() {
				next := game.Position()
				if s.rules.Play(next, next, reply); !seen[next.Key()] && w.shortWin(next) == 0 {
					seen[next.Key()], waiting = true, append(waiting, *next)
				}
			}
		}
		if len(waiting) == known { // it splits no further
			s.parts = append(s.parts, at)
		}
		waiting = waiting[1:]
	}
	s.parts = append(s.parts, waiting...)
	return len(s.parts), ctx.Err()
}

// planMove makes a choice with so large a budget that it is not soon replaced. It returns NoMove for a position that is not
// worth splitting.
func (w *worker) planMove(at *board.Position) board.Move {
	const plannedBudget = 1 << 24
	if _, over := w.ending(at); over || w.shortWin(at) > 0 {
		return board.NoMove
	}
	game := movegen.NewGameAt(w.rules, at)
	m, score := board.NoMove, eval.Score(0)
	for nodes := baseBudget; nodes <= min(max(budgetFor(score), baseBudget), plannedBudget); nodes *= 8 {
		m, score = w.bestMove(game, nil, nodes)
	}
	if score < minScore || w.stopped() {
		return board.NoMove
	}
	w.openNode(movetable.KeyOf(w.rules, at)).adopt(&choice{text: movegen.FormatMove(w.rules, m), score: score, budget: plannedBudget})
	return m
}

// Keep replaces the roots with the wanted positions among those that [Solver.Plan] has left, which are numbered from 0. It
// returns how many it has kept, and changes nothing if that is 0.
func (s *Solver) Keep(wanted func(part int) bool) int {
	var kept []board.Position
	for i := range s.parts {
		if wanted(i) {
			kept = append(kept, s.parts[i])
		}
	}
	if kept != nil {
		s.roots = kept
	}
	return len(kept)
}
