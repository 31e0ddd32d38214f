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
	w.pricer.Configure(search.Settings{Hash: planningHash})
	w.player.Configure(search.Settings{Hash: planningHash})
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

// planMove makes a choice that is not soon thought over. It returns NoMove for a position that is not worth splitting.
func (w *worker) planMove(at *board.Position) board.Move {
	const plannedThought = 1 << 24
	if _, over := w.ending(at); over || w.shortWin(at) > 0 {
		return board.NoMove
	}
	game := movegen.NewGameAt(w.rules, at)
	m, score := board.NoMove, eval.Score(0)
	for nodes := firstThought; nodes <= min(max(deserved(score), firstThought), plannedThought); nodes *= 8 {
		m, score = w.judge(game, nil, nodes)
	}
	if score < hopeful || w.stopped() {
		return board.NoMove
	}
	w.problem(movetable.KeyOf(w.rules, at)).adopt(&choice{text: movegen.FormatMove(w.rules, m), score: score, thought: plannedThought})
	return m
}

// Keep makes some of the positions that [Solver.Plan] has left, counted from 0, all that is to be
// proved. It returns their number, and changes nothing if that is 0.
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
