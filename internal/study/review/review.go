// Package review judges the moves of a game by what they cost in winning chances.
package review

import (
	"context"
	"fmt"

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

// UsualNodes for a position take about a tenth of a second.
const UsualNodes = 150_000

// betterPlies bounds the line that shows a better move.
const betterPlies = 8

// Verdict is on the position after Ply moves, and on the move that was played in it, if any.
type Verdict struct {
	Ply      int
	Position *board.Position
	// Score is the mover's, and Depth that of the search, or 0 if the game is over.
	Score eval.Score
	Depth int
	// Loss is the share of the points that the move has thrown away.
	Loss  float64
	Fault Fault
	// Better begins with the move that would have been no fault.
	Better []board.Move

	best []board.Move
}

// Game searches every position of a game, and tells of each as soon as it can. It goes from the last to the
// first, so that each search knows what came of the move. It replaces the engine's game.
func Game(ctx context.Context, e *engine.Engine, game *movegen.Game, limits search.Limits, tell func(Verdict)) error {
	played, game := game.Moves(), game.Clone()
	e.SetGame(game)
	after := look(ctx, e, limits, true)
	for game.Undo() {
		v := look(ctx, e, limits, false)
		if err := ctx.Err(); err != nil {
			return err
		}
		v.weigh(played[v.Ply], &after)
		tell(after)
		after = v
	}
	if ctx.Err() == nil {
		tell(after)
	}
	return ctx.Err()
}

// look judges the engine's position. A draw by a counting rule ends the game only if it is the last.
func look(ctx context.Context, e *engine.Engine, limits search.Limits, last bool) Verdict {
	game := e.Game()
	v := Verdict{Ply: game.Ply(), Position: game.Position()}
	if _, decisive := game.Result().Winner(); decisive {
		v.Score = -eval.WinIn(0)
	} else if !last || !game.Result().Over() {
		best := e.Search(ctx, limits, nil)
		v.Score, v.Depth, v.best = best.Score, best.Depth, best.PV
	}
	return v
}

// weigh judges the move that was played, given the verdict after it, which must have been weighed first. The
// two searches may have seen different things, so it raises either score to what the other shows.
func (v *Verdict) weigh(played board.Move, after *Verdict) {
	if v.Score.IsLoss() && after.Depth > 0 { // a forced loss holds after any move
		after.Score = max(after.Score, After(v.Score))
	}
	reached := Before(after.Score)
	if v.Score = max(v.Score, reached); played == v.best[0] {
		return
	}
	if v.Loss, v.Fault = chances(v.Score)-chances(reached), Judge(v.Score, reached); v.Fault != (Fault{}) {
		v.Better = v.best[:min(len(v.best), betterPlies)]
	}
}

// Before returns what a score means to the side that has just moved: a forced result is one ply further off.
func Before(score eval.Score) eval.Score { return negate(score, -1) }

// After is the inverse of [Before].
func After(score eval.Score) eval.Score { return negate(score, 1) }

func negate(score, pliesLater eval.Score) eval.Score {
	switch {
	case score.IsWin():
		return -score - pliesLater
	case score.IsLoss():
		return -score + pliesLater
	default:
		return -score
	}
}

// ForWhite returns a mover's score as PGN has it.
func ForWhite(score eval.Score, mover board.Color) pgn.Eval {
	sign := 1 - 2*int(mover)
	if moves, forced := score.Mate(); forced {
		return pgn.Eval{Mate: moves * sign}
	}
	return pgn.Eval{Centipawns: int(score) * sign}
}

// Format returns a score in centipawns, or a forced win as in "#3".
func Format(score pgn.Eval) string {
	if score.Mate != 0 {
		return fmt.Sprint("#", score.Mate)
	}
	return fmt.Sprintf("%+d", score.Centipawns)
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
