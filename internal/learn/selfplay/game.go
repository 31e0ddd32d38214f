package selfplay

import (
	"cmp"
	"context"
	"math/rand/v2"

	"conjure/board"
	"conjure/eval"
	"conjure/internal/learn/traindata"
	"conjure/movegen"
	"conjure/search"
	"conjure/search/engine"
)

const (
	// Without a book, a game begins with random moves until it is one of about 2^openingBits, which
	// takes longer where there is less choice. For up to mixedPlies more, half the
	// moves are random, and after that one in randomEvery.
	openingBits, mixedPlies, randomEvery = 28, 10, 25
	maxPlies                             = 300

	// A lopsided game teaches little. So an opening is drawn again, up to openingTries times, if a
	// glance shows a lead beyond fairLead, and a random move is not played if it costs more than fairLoss.
	fairLead, fairLoss        eval.Score = 400, 150
	openingTries, glanceDepth            = 10, 2
	// Every wildEvery-th game has no such care, and so shows the odd positions that a search
	// meets. Every playedOut-th has a patient referee, which teaches how to finish.
	wildEvery, playedOut = 3, 6
)

// player plays one game, which the job and the game's index decide.
type player struct {
	*Job
	engine *engine.Engine
	random *rand.Rand
	record traindata.Game
}

func (job *Job) playGame(ctx context.Context, e *engine.Engine, index uint64) (traindata.Game, error) {
	p := player{job, e, rand.New(rand.NewPCG(job.Header.Seed, index)), traindata.Game{Index: index, Outcome: traindata.Draw}}
	e.NewGame()
	err := p.open(ctx)
	if err == nil {
		err = p.playOn(ctx)
	}
	return p.record, cmp.Or(ctx.Err(), err)
}

// open takes the new game to a position of the book or, without one, through random moves.
func (p *player) open(ctx context.Context) error {
	if p.Book != nil {
		p.record.FEN = p.Book.Opening(int(p.record.Index % uint64(p.Book.Len()))).FEN()
		game, err := movegen.NewGameFromFEN(p.engine.Variant().Rules(), p.record.FEN)
		if err == nil {
			p.engine.SetGame(game)
		}
		return err
	}
	for try := 1; ; try++ {
		if err := p.openAtRandom(); err != nil || p.isWild() || try == openingTries {
			return err
		}
		if score := p.glance(ctx); max(score, -score) <= fairLead {
			return nil
		}
		p.engine.SetGame(movegen.NewGame(p.engine.Variant().Rules()))
		p.record.Turns = nil
	}
}

func (p *player) openAtRandom() error {
	for lines := int64(1); lines < 1<<openingBits && !p.isOver(); {
		moves := p.engine.Game().LegalMoves()
		lines *= int64(len(moves))
		if err := p.play(traindata.Turn{Move: moves[p.random.IntN(len(moves))]}); err != nil {
			return err
		}
	}
	return nil
}

func (p *player) playOn(ctx context.Context) error {
	game, judge := p.engine.Game(), referee{patient: p.record.Index%playedOut == 0}
	opening := game.Ply() + p.random.IntN(mixedPlies+1)
	for !p.isOver() && ctx.Err() == nil {
		var turn traindata.Turn
		if game.Ply() < opening && p.random.IntN(2) == 0 || p.random.IntN(randomEvery) == 0 {
			turn.Move = p.randomMove(ctx)
		}
		if turn.Move == board.NoMove {
			result := p.engine.Search(ctx, search.Limits{Depth: p.Header.Depth, Nodes: p.Header.Nodes}, nil)
			if outcome, over := judge.decide(game, result.Score, opening); over {
				p.record.Outcome = outcome
				return nil
			}
			turn = traindata.Turn{Move: result.Best, Searched: true, Quiet: isQuiet(game.Rules(), game.Position(), result.Best), Score: result.Score}
		}
		if err := p.play(turn); err != nil {
			return err
		}
	}
	if winner, decisive := game.Result().Winner(); decisive {
		p.record.Outcome = winFor(winner)
	}
	return nil
}

func (p *player) isOver() bool {
	return p.engine.Game().Ply() >= maxPlies || p.engine.Game().Result().Over()
}

func (p *player) play(turn traindata.Turn) error {
	p.record.Turns = append(p.record.Turns, turn)
	return p.engine.Game().Play(turn.Move)
}

func (p *player) isWild() bool { return p.record.Index%wildEvery == 0 }

// glance returns the mover's score after a very short search: of the given moves, or else of all.
func (p *player) glance(ctx context.Context, moves ...board.Move) eval.Score {
	return p.engine.Search(ctx, search.Limits{Depth: min(glanceDepth, p.Header.Depth), Nodes: p.Header.Nodes, Moves: moves}, nil).Score
}

// randomMove picks a legal move, but returns NoMove instead of one that hands the
// opponent a win at once or, unless the game is wild, costs too much.
func (p *player) randomMove(ctx context.Context) board.Move {
	game := p.engine.Game()
	moves, next := game.LegalMoves(), game.Position()
	m := moves[p.random.IntN(len(moves))]
	if game.Rules().Play(next, next, m); game.Rules().Assess(next).Has(movegen.WinsAtOnce) || !p.isWild() && p.glance(ctx)-p.glance(ctx, m) > fairLoss {
		return board.NoMove
	}
	return m
}

// isQuiet reports whether a static evaluation could be expected to judge p: the
// mover is not threatened, and its best move wins no material.
func isQuiet(rules movegen.Rules, p *board.Position, best board.Move) bool {
	return !rules.Assess(p).Has(movegen.Threatened) && !p.IsNoisy(best)
}
