package selfplay

import (
	"cmp"
	"context"
	"math/rand/v2"

	"conjure/board"
	"conjure/eval"
	"conjure/internal/lab/match"
	"conjure/internal/lab/uciclient"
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

// adjudications end the games whose result is no longer in doubt. Moves are numbered from the start of the game, even after a book's FEN.
var adjudications = match.Adjudications{
	MaxPlies: maxPlies, Resign: match.ScoreRule{Centipawns: 1200, Moves: 2}, Draw: match.ScoreRule{Centipawns: 12, Moves: 6, FromMove: 36},
}

// winFor is the outcome of a game that each colour wins.
var winFor = [2]traindata.Outcome{board.White: traindata.WhiteWins, board.Black: traindata.BlackWins}

// player plays one game, which the job and the game's index decide.
type player struct {
	*Job
	engine *engine.Engine
	random *rand.Rand
	record traindata.Game

	adjudicator match.Adjudicator
	openingEnd  int         // the ply from which random moves are rare
	leader      board.Color // the side that the last score favoured
}

func (job *Job) playGame(ctx context.Context, e *engine.Engine, index uint64) (traindata.Game, error) {
	p := player{Job: job, engine: e, random: rand.New(rand.NewPCG(job.Header.Seed, index)), record: traindata.Game{Index: index, Outcome: traindata.Draw}}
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
	game := p.engine.Game()
	p.openingEnd = game.Ply() + p.random.IntN(mixedPlies+1)
	p.adjudicator.Adjudications = adjudications
	if p.record.Index%playedOut == 0 {
		p.adjudicator.Resign = match.ScoreRule{}
	}
	for !p.isOver() && ctx.Err() == nil {
		var turn traindata.Turn
		if game.Ply() < p.openingEnd && p.random.IntN(2) == 0 || p.random.IntN(randomEvery) == 0 {
			turn.Move = p.randomMove(ctx)
		}
		if turn.Move == board.NoMove {
			result := p.engine.Search(ctx, search.Limits{Depth: p.Header.Depth, Nodes: p.Header.Nodes}, nil)
			if p.adjudicate(result.Score) {
				return nil
			}
			turn = traindata.Turn{Move: result.Best, Searched: true, Quiet: isQuiet(game.Rules(), game.Position(), result.Best), Score: result.Score}
		}
		if err := p.play(turn); err != nil {
			return err
		}
	}
	if winner, decisive := game.Result().Winner(); decisive {
		p.record.Outcome = winFor[winner]
	}
	return nil
}

// adjudicate takes the mover's score, and reports whether that ends the game. A forced win ends it at once.
// A score does not count towards a resignation in the opening, or if the lead has just changed sides.
func (p *player) adjudicate(score eval.Score) (over bool) {
	mover, ply := p.engine.Game().Position().SideToMove(), p.engine.Game().Ply()
	leader := mover
	if score < 0 {
		leader = mover.Other()
	}
	p.adjudicator.Observe(mover, ply/2+1, uciclient.Score{Unit: uciclient.Centipawns, Value: int(score)})
	if ply < p.openingEnd || leader != p.leader {
		p.adjudicator.ResetResign()
	}
	p.leader = leader
	result, _ := p.adjudicator.Verdict(ply)
	if max(score, -score).IsWin() || result == match.WhiteWins || result == match.BlackWins {
		p.record.Outcome = winFor[leader]
		return true
	}
	return result == match.Draw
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
