package syzygy

import (
	"cmp"
	"slices"

	"conjure/board"
	"conjure/movegen"
)

// Verdict is what the tables say of a move in a game.
type Verdict struct {
	// Outcome is for the side that makes the move.
	Outcome Outcome
	// Rank is higher for a better move. Among the moves of the highest, any may be played.
	Rank int
}

// ranksPerOutcome is more than any DTZ.
const ranksPerOutcome = 1 << 18

// Judge returns a verdict on each of some legal moves in a game's position, or nil if it lacks a table. With fiftyMoveRule off, a
// cursed win counts as a win.
//
// If byDistance is true, DTZ tables have been used, and playing only moves of the highest rank is sure to win a won game. The
// moves that win with time to spare rank alike, so that a search can pick the most natural, until a position repeats.
// Otherwise the verdicts ignore the halfmove clock, and may not make progress.
func (pr *Prober) Judge(game *movegen.Game, moves []board.Move, fiftyMoveRule bool) (verdicts []Verdict, byDistance bool) {
	if !pr.Covers(game.Position()) {
		return nil, false
	}
	j := judge{Prober: pr, game: game, position: game.Position(), repeated: game.Repeated(), fiftyMoveRule: fiftyMoveRule}
	j.hurries = !fiftyMoveRule || j.hasRepeated()
	if verdicts = j.all(moves, j.byDistance); verdicts != nil {
		return verdicts, true
	}
	return j.all(moves, j.byOutcome), false
}

type judge struct {
	*Prober
	game          *movegen.Game
	position      *board.Position
	repeated      []board.Key
	fiftyMoveRule bool
	hurries       bool // only the quickest win will do
}

// hasRepeated reports whether a position has occurred twice since the clock was last zeroed.
func (j *judge) hasRepeated() bool {
	earlier := j.game.Clone()
	for range j.position.HalfmoveClock() + 1 {
		if j.game.Occurrences(earlier.Position().Key()) > 1 {
			return true
		}
		if !earlier.Undo() {
			break
		}
	}
	return false
}

func (j *judge) all(moves []board.Move, verdictOn func(m board.Move, next *board.Position) (Verdict, bool)) []Verdict {
	verdicts, next := make([]Verdict, len(moves)), new(board.Position)
	for i, m := range moves {
		if j.rules.Play(next, j.position, m); j.endsInDraw(next) {
			continue
		}
		v, ok := verdictOn(m, next)
		if !ok {
			return nil
		}
		if !j.fiftyMoveRule {
			v.Outcome = Win * Outcome(cmp.Compare(v.Outcome, Draw))
		}
		verdicts[i] = Verdict{v.Outcome, v.Rank + ranksPerOutcome*int(v.Outcome)}
	}
	return verdicts
}

// endsInDraw reports whether a move to a position draws the game by a counting rule.
func (j *judge) endsInDraw(next *board.Position) bool {
	return slices.Contains(j.repeated, next.Key()) || j.fiftyMoveRule && next.HalfmoveClock() >= drawClock && !j.isCheckmate(next)
}

func (j *judge) byOutcome(_ board.Move, next *board.Position) (Verdict, bool) {
	reply, ok := j.WDL(next)
	return Verdict{Outcome: -reply}, ok
}

// byDistance gives a rank within the outcome: the sooner a win comes, or the later a loss, the higher.
func (j *judge) byDistance(m board.Move, next *board.Position) (v Verdict, ok bool) {
	plies, ok := j.distanceAfter(j.position, m, 0, true)
	sign := Outcome(cmp.Compare(plies, 0))
	needed := max(plies, -plies)
	if next.HalfmoveClock() > 0 && !j.isCheckmate(next) {
		needed += j.position.HalfmoveClock()
	}
	switch {
	case needed > drawClock:
		return Verdict{sign * CursedWin, -needed * int(sign)}, ok
	// A ply is kept in hand, since distances may be rounded. A loser holds out whenever the rule could come to save it.
	case sign > 0 && needed < drawClock && !j.hurries, sign < 0 && needed-plies < drawClock:
		return Verdict{Outcome: sign * Win}, ok
	default:
		return Verdict{sign * Win, -needed * int(sign)}, ok
	}
}
