// Package review judges the moves of a game by what they cost in winning chances.
package review

import (
	"context"

	"conjure/board"
	"conjure/eval"
	"conjure/eval/fit"
	"conjure/movegen"
	"conjure/movegen/pgn"
	"conjure/search"
	"conjure/search/engine"
)

// Fault is how bad a move is. The zero value is a move that is good enough.
type Fault struct {
	Name  string
	Glyph pgn.Glyph
	// leastLoss is in the share of the points that the mover can expect.
	leastLoss float64
}

// faults has the worst first.
var faults = []Fault{{"blunder", pgn.Blunder, 0.15}, {"mistake", pgn.Mistake, 0.10}, {"inaccuracy", pgn.Dubious, 0.05}}

// betterPlies bounds the line that shows a better move.
const betterPlies = 8

// Verdict is on the position after Ply moves, and on the move that was played in it, if any.
type Verdict struct {
	Ply      int
	Position *board.Position
	// Score is the mover's, and Depth that of the search, or 0 if the game is over.
	Score eval.Score
	Depth int
	Fault Fault
	// Better begins with the move that would have been no fault.
	Better []board.Move
}

// Game searches every position of a game, and tells of each as soon as it can. It goes from the last to the
// first, so that each search knows what came of the move. It replaces the engine's game.
func Game(ctx context.Context, e *engine.Engine, game *movegen.Game, limits search.Limits, tell func(Verdict)) error {
	played, game := game.Moves(), game.Clone()
	e.SetGame(game)
	var after eval.Score
	for more := true; more; more = game.Undo() {
		v := Verdict{Ply: game.Ply(), Position: game.Position()}
		if _, decisive := game.Result().Winner(); decisive {
			v.Score = -eval.WinIn(0)
		} else if v.Ply < len(played) || !game.Result().Over() {
			best := e.Search(ctx, limits, nil)
			if v.Score, v.Depth = best.Score, best.Depth; v.Ply < len(played) && best.Best != played[v.Ply] {
				v.Fault = Judge(v.Score, -after)
			}
			if v.Fault != (Fault{}) {
				v.Better = best.PV[:min(len(best.PV), betterPlies)]
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		tell(v)
		after = v.Score
	}
	return nil
}

// Judge compares the mover's score with the best move and with the one played.
func Judge(best, played eval.Score) Fault {
	for _, fault := range faults {
		if chances(best)-chances(played) >= fault.leastLoss {
			return fault
		}
	}
	return Fault{}
}

// chances returns the share of the points that a score stands for, on the networks' scale.
func chances(score eval.Score) float64 { return fit.Label(score) }
