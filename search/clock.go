package search

import (
	"time"

	"conjure/search/internal/tuning"
)

// budget is the time for one move.
type budget struct {
	// target is when no new iteration starts, if the search is of usual stability.
	target time.Duration
	// limit is when the search stops, whatever it is doing.
	limit time.Duration
}

// allot shares out a clock among the moves that it must last for. overhead is
// what each of them loses outside the search.
func allot(c Clock, overhead time.Duration, movesLeft int) budget {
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
	return budget{target: min(share, most) / 10 * 7, limit: min(4*share, most)}
}

// stability follows the iterations of a search, to spend more time on a move
// that is in doubt and less on one that is clear.
type stability struct {
	streak   int     // iterations since the best move changed
	dropping bool    // the score fell in the last iteration
	focus    float64 // the best move's share of the nodes
}

// stretch returns the factor for a budget's target.
func (s stability) stretch(p *tuning.Parameters) float64 {
	byStreak := [...]float64{1.9, 1.4, 1.15, 1, 0.9, 0.85}
	factor := byStreak[min(s.streak, len(byStreak)-1)] * (float64(p.ClockScatter) - float64(p.ClockFocus)*s.focus) / 100
	if s.dropping {
		factor *= 1.3
	}
	return factor
}
