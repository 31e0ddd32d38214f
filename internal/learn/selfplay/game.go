package selfplay

import (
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
	// A game begins with random moves until it is one of about 2^openingBits, which
	// takes longer where there is less choice. For up to mixedPlies more, half the
	// moves are random, and after that one in randomEvery. Games are then varied,
	// and include the odd positions that a search meets, without all being absurd.
	openingBits, mixedPlies, randomEvery = 28, 10, 25

	// A game is given to the side that leads by winningScore for decidingPlies in
	// a row, except every playedOut-th game, which teaches how to finish.
	winningScore, decidingPlies, playedOut = 1200, 4, 6
	// From drawnAfter plies on, as long a spell within levelScore draws.
	levelScore, drawingPlies, drawnAfter = 12, 12, 70
	maxPlies                             = 300
)

// playGame plays the game of an index, which with the header decides all of it.
func playGame(ctx context.Context, e *engine.Engine, header traindata.Header, index uint64) (traindata.Game, error) {
	random := rand.New(rand.NewPCG(header.Seed, index))
	e.NewGame()
	game, record := e.Game(), traindata.Game{Index: index, Outcome: traindata.Draw}
	for lines := int64(1); lines < 1<<openingBits && game.Ply() < maxPlies && !game.Result().Over(); {
		moves := game.LegalMoves()
		lines *= int64(len(moves))
		record.Turns = append(record.Turns, traindata.Turn{Move: moves[random.IntN(len(moves))]})
		if err := game.Play(record.Turns[game.Ply()].Move); err != nil {
			return record, err
		}
	}
	opening := game.Ply() + random.IntN(mixedPlies+1)
	judge := referee{patient: index%playedOut == 0}
	for game.Ply() < maxPlies && !game.Result().Over() {
		var turn traindata.Turn
		if game.Ply() < opening && random.IntN(2) == 0 || random.IntN(randomEvery) == 0 {
			turn.Move = randomMove(game, random)
		}
		if turn.Move == board.NoMove {
			p := game.Position()
			result := e.Search(ctx, search.Limits{Depth: header.Depth, Nodes: header.Nodes}, nil)
			if err := ctx.Err(); err != nil {
				return record, err
			}
			if outcome, over := judge.decide(game, result.Score, opening); over {
				record.Outcome = outcome
				return record, nil
			}
			turn = traindata.Turn{Move: result.Best, Searched: true, Quiet: isQuiet(game.Rules(), p, result.Best), Score: result.Score}
		}
		record.Turns = append(record.Turns, turn)
		if err := game.Play(turn.Move); err != nil {
			return record, err
		}
	}
	if winner, decisive := game.Result().Winner(); decisive {
		record.Outcome = winFor(winner)
	}
	return record, nil
}

// randomMove picks a legal move, but returns NoMove instead of one that hands
// the opponent a win at once.
func randomMove(game *movegen.Game, random *rand.Rand) board.Move {
	moves, p := game.LegalMoves(), game.Position()
	m := moves[random.IntN(len(moves))]
	if game.Rules().Play(p, p, m); game.Rules().Assess(p).Has(movegen.WinsAtOnce) {
		return board.NoMove
	}
	return m
}

// isQuiet reports whether a static evaluation could be expected to judge p: the
// mover is not threatened, and its best move wins no material.
func isQuiet(rules movegen.Rules, p *board.Position, best board.Move) bool {
	return !rules.Assess(p).Has(movegen.Threatened) && p.Captured(best)|best.Promotion()|best.Summon() == board.NoKind
}

func winFor(c board.Color) traindata.Outcome {
	if c == board.White {
		return traindata.WhiteWins
	}
	return traindata.BlackWins
}

// referee ends games whose result is no longer in doubt.
type referee struct {
	patient        bool
	leader         board.Color
	leading, level int // plies in a row
}

// decide notes the mover's score in the present position.
func (r *referee) decide(game *movegen.Game, score eval.Score, opening int) (outcome traindata.Outcome, over bool) {
	leader, lead := game.Position().SideToMove(), score
	if score < 0 {
		leader, lead = leader.Other(), -score
	}
	r.leading, r.level = r.leading+1, r.level+1
	if lead < winningScore || leader != r.leader || game.Ply() < opening {
		r.leader, r.leading = leader, 0
	}
	if lead > levelScore || game.Ply() < drawnAfter {
		r.level = 0
	}
	if lead.IsWin() || r.leading >= decidingPlies && !r.patient {
		return winFor(leader), true
	}
	return traindata.Draw, r.level >= drawingPlies
}
