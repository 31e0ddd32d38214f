package search

import (
	"time"

	"conjure/search/internal/tuning"
)

// budget is the time for one move.
type budget struct {
	// soft is the time after which no new iteration starts. [stability.timeScale] scales it.
	soft time.Duration
	// hard is the time at which the search stops, even within an iteration.
	hard time.Duration
}

// allotTime divides a clock among the moves that it must last for. overhead is the time that each move loses outside the
// search.
func allotTime(c Clock, overhead time.Duration, movesLeft int) budget {
	const year = 365 * 24 * time.Hour // keeps the products below from overflowing
	usable := min(c.Remaining, year) - overhead
	if c.Remaining <= 0 || usable <= 0 {
		return budget{}
	}
	moves := movesLeft
	if c.MovesToGo > 0 {
		moves = min(c.MovesToGo, 2*movesLeft)
	}
	future := time.Duration(moves-1) * (min(max(c.Increment, 0), year) - overhead)
	share := max(usable+future, usable/4) / time.Duration(moves)

	// The increment arrives only after the move, so it never raises this cap.
	most := usable / 2
	if moves == 1 {
		most = usable / 5 * 4
	}
	return budget{soft: min(share, most) / 10 * 7, hard: min(4*share, most)}
}

// stability tracks how settled the best move is between iterations, so that a doubtful move gets more time and a clear one
// less.
type stability struct {
	streak    int     // iterations since the best move changed
	dropping  bool    // the score fell in the last iteration
	nodeShare float64 // the best move's share of the nodes
}

// timeScale returns the factor by which to multiply the soft limit.
func (s stability) timeScale(p *tuning.Parameters) float64 {
	byStreak := [...]float64{1.9, 1.4, 1.15, 1, 0.9, 0.85}
	factor := byStreak[min(s.streak, len(byStreak)-1)] * (float64(p.ClockNodeBase) - float64(p.ClockNodeSlope)*s.nodeShare) / 100
	if s.dropping {
		factor *= 1.3
	}
	return factor
}
