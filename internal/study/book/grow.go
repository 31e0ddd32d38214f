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
	// minRound is how many moves are added between two propagations. The book is the same for any number of threads up to that.
	minRound = 16
	// A playout searches each move with the limits divided by playoutDivisor, or half the depth, and is drawn at maxPlayoutPlies.
	playoutDivisor, maxPlayoutPlies = 100, 200
)

// Growth says how far a book is to grow.
type Growth struct {
	// Limits are for the search that finds each move.
	Limits search.Limits
	// Moves is the size to reach, and Plies bounds the lines.
	Moves, Plies int
	// Progress is called after each change. BetweenRounds is called while no search runs, and is the only callback that may save the book.
	Progress      func()
	BetweenRounds func() error
}

// expansion holds a position's two best moves outside the book, and the result of a playout after the first.
type expansion struct {
	from       *position
	lines      []search.Info
	halfPoints int // White's
}

// Grow searches what a person has added, and then adds moves until the book is large enough or no line can go
// on. The book is consistent even after an error.
func (b *Book) Grow(ctx context.Context, engines batch.Pool, g Growth) error {
	exploreAll := func(positions []*position, take func(expansion)) error {
		explore := func(ctx context.Context, e *engine.Engine, p *position) expansion {
			return b.explore(ctx, e, p, g.Limits)
		}
		return batch.Run(ctx, engines, slices.Values(positions), explore, func(s expansion) error {
			take(s)
			g.Progress()
			return nil
		})
	}
	if err := exploreAll(b.unsearched(), rescore); err != nil {
		return err
	}
	if err := b.tryUntriedMoves(ctx, engines, g.Limits); err != nil {
		return err
	}
	for b.Moves < g.Moves {
		// A small book has few positions worth extending, and a full round would extend poor ones too.
		round := b.frontier(min(max(minRound, cap(engines)), g.Moves-b.Moves, 2+b.Moves/4), g.Plies)
		if len(round) == 0 {
			return nil
		}
		err := exploreAll(round, b.expand)
		if err == nil {
			err = g.BetweenRounds()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// explore searches a position and plays a game from it. It reads nothing that expand changes for another position, so both can run at once.
func (b *Book) explore(ctx context.Context, e *engine.Engine, p *position, limits search.Limits) expansion {
	game := movegen.NewGameAt(b.rules, &p.Position)
	e.SetGame(game)
	limits.Moves = b.otherMoves(p)
	lines := batch.Lines(ctx, e, limits, 2)
	return expansion{p, lines, playOut(ctx, e, game, lines[0].PV[0], limits)}
}

// playOut plays a move in the engine's game, and then a quick game to the end. It returns White's half points.
func playOut(ctx context.Context, e *engine.Engine, game *movegen.Game, first board.Move, limits search.Limits) int {
	quick := search.Limits{Nodes: (limits.Nodes + playoutDivisor - 1) / playoutDivisor, MoveTime: limits.MoveTime / playoutDivisor, Depth: (limits.Depth + 1) / 2}
	for m := first; game.Play(m) == nil && !game.Result().Over() && game.Ply() < maxPlayoutPlies && ctx.Err() == nil; {
		m = e.Search(ctx, quick, nil).Best
	}
	if winner, decisive := game.Result().Winner(); decisive {
		return 2 * int(winner.Other())
	}
	return 1
}

// tryUntriedMoves gives a playout to each move that a person has added and that no search's playout has gone through, as when
// it ends the game or transposes. Without one, [Read] would take the move for a new addition every time.
func (b *Book) tryUntriedMoves(ctx context.Context, engines batch.Pool, limits search.Limits) error {
	var untried []*move
	for _, p := range b.propagate() {
		untried = append(untried, slices.DeleteFunc(slices.Clone(p.moves), func(m *move) bool { return m.played() > 0 })...)
	}
	type trial struct {
		move       *move
		halfPoints int
	}
	try := func(ctx context.Context, e *engine.Engine, m *move) trial {
		game := movegen.NewGameAt(b.rules, &m.from.Position)
		e.SetGame(game)
		return trial{m, playOut(ctx, e, game, m.Move, limits)}
	}
	return batch.Run(ctx, engines, slices.Values(untried), try, func(t trial) error {
		countGame(t.move, t.halfPoints)
		return nil
	})
}

// expand adds an expansion's best move to the book.
func (b *Book) expand(s expansion) {
	s.from.rest = s.lines[len(s.lines)-1].Score
	countGame(b.add(s.from, s.lines[0].PV[0], s.lines[0].Score), s.halfPoints)
}

// rescore updates a position's score from an expansion, and adds no move.
func rescore(s expansion) {
	s.from.rest, s.from.unsearched = s.lines[0].Score, false
	countGame(s.from.via, s.halfPoints)
}

// countGame credits a playout, by White's half points, to a move, which may be nil, and to those that lead to it.
func countGame(last *move, halfPoints int) {
	for m := last; m != nil; m = m.from.via {
		m.games[halfPoints]++
	}
}
