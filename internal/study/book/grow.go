package book

import (
	"context"
	"slices"

	"conjure/board"
	"conjure/internal/study/batch"
	"conjure/movegen"
	"conjure/search"
	"conjure/search/engine"
)

const (
	// leastRound is how many moves are added between two appraisals, so that the book is the same for up to that many threads.
	leastRound = 16
	// A self-play game has 1/gameShare of the limits for each move, or half the depth, and is drawn at gamePlies.
	gameShare, gamePlies = 100, 200
)

// Growth says how far a book is to grow.
type Growth struct {
	// Limits are for the search that finds each move.
	Limits search.Limits
	// Moves is the size to reach, and Plies bounds the lines.
	Moves, Plies int
	// Progress is called after each change. Rest is called while no search runs, and only it may write the book out.
	Progress func()
	Rest     func() error
}

// sprout is a position's best moves outside the book, and how a game after the first has ended.
type sprout struct {
	from       *position
	lines      []search.Info
	halfPoints int // White's
}

// Grow searches what a person has added, and then adds moves until the book has enough, or no line can go on.
// However it ends, the book is whole.
func (b *Book) Grow(ctx context.Context, engines batch.Pool, g Growth) error {
	exploreAll := func(positions []*position, take func(sprout)) error {
		explore := func(ctx context.Context, e *engine.Engine, p *position) sprout { return b.explore(ctx, e, p, g.Limits) }
		return batch.Run(ctx, engines, slices.Values(positions), explore, func(s sprout) error {
			take(s)
			g.Progress()
			return nil
		})
	}
	if err := exploreAll(b.unsearched(), rescore); err != nil {
		return err
	}
	for b.Moves < g.Moves {
		// A young book has few positions worth a move, and a full round would take the others too.
		round := b.frontier(min(max(leastRound, cap(engines)), g.Moves-b.Moves, 2+b.Moves/4), g.Plies)
		if len(round) == 0 {
			return nil
		}
		err := exploreAll(round, b.graft)
		if err == nil {
			err = g.Rest()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// explore reads nothing that the grafting of another position changes.
func (b *Book) explore(ctx context.Context, e *engine.Engine, p *position, limits search.Limits) sprout {
	game := movegen.NewGameAt(b.rules, &p.Position)
	e.SetGame(game)
	limits.Moves = slices.DeleteFunc(game.LegalMoves(), func(m board.Move) bool {
		return slices.ContainsFunc(p.moves, func(known *move) bool { return known.Move == m })
	})
	s := sprout{from: p, lines: batch.Lines(ctx, e, limits, 2), halfPoints: 1}

	quick := search.Limits{Nodes: (limits.Nodes + gameShare - 1) / gameShare, MoveTime: limits.MoveTime / gameShare, Depth: (limits.Depth + 1) / 2}
	for m := s.lines[0].PV[0]; game.Play(m) == nil && !game.Result().Over() && game.Ply() < gamePlies && ctx.Err() == nil; {
		m = e.Search(ctx, quick, nil).Best
	}
	if winner, decisive := game.Result().Winner(); decisive {
		s.halfPoints = 2 * int(winner.Other())
	}
	return s
}

// graft adds a sprout's best move.
func (b *Book) graft(s sprout) {
	s.from.rest = s.lines[len(s.lines)-1].Score
	s.countGame(b.add(s.from, s.lines[0].PV[0], s.lines[0].Score))
}

// rescore takes a sprout's score, and adds no move.
func rescore(s sprout) {
	s.from.rest, s.from.unsearched = s.lines[0].Score, false
	s.countGame(s.from.via)
}

// countGame credits the game to a move, which may be nil, and to those that lead to it.
func (s sprout) countGame(last *move) {
	for m := last; m != nil; m = m.from.via {
		m.games[s.halfPoints]++
	}
}
