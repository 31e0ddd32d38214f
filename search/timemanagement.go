package search

import (
	"time"

	"conjure/eval"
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
func allotTime(c Clock, overhead time.Duration, p *tuning.Parameters) budget {
	const year = 365 * 24 * time.Hour // keeps the products below from overflowing
	usable := min(c.Remaining, year) - overhead
	if c.Remaining <= 0 || usable <= 0 {
		return budget{}
	}
	moves := p.ClockMoves
	if c.MovesToGo > 0 {
		moves = min(c.MovesToGo, 2*p.ClockMoves)
	}
	future := time.Duration(moves-1) * (min(max(c.Increment, 0), year) - overhead)
	share := max(usable+future, usable/4) / time.Duration(moves)

	// The increment arrives only after the move, so it never raises this cap.
	most := usable / 2
	if moves == 1 {
		most = usable / 5 * 4
	}
	return budget{soft: min(share, most) / 100 * time.Duration(p.ClockSoft), hard: min(share/100*time.Duration(p.ClockHard), most)}
}

// stability tracks how settled the best move is between iterations, so that a doubtful move gets more time and a clear one
// less.
type stability struct {
	unrest    float64    // the changes of the best move, each fading with the iterations since
	average   eval.Score // of the iterations' scores, the latest weighing most
	fall      eval.Score // of the last score, below the average of those before it
	nodeShare float64    // the best move's share of the nodes
}

// note takes in the result of an iteration.
func (s *stability) note(first, changed bool, score eval.Score, nodeShare float64) {
	const fading = 0.55
	if s.unrest *= fading; changed || first {
		s.unrest++
	}
	if first {
		s.average = score
	}
	s.average, s.fall, s.nodeShare = (s.average+score)/2, s.average-score, nodeShare
}

// timeScale returns the factor by which to multiply the soft limit.
func (s *stability) timeScale(p *tuning.Parameters) float64 {
	const settled, leastByFall, mostByFall = 0.8, 0.85, 1.6
	byUnrest := settled + float64(p.ClockUnrest)*s.unrest/100
	byFall := min(max(1+float64(p.ClockFall)*float64(s.fall)/(100*100), leastByFall), mostByFall)
	return byUnrest * byFall * (float64(p.ClockNodeBase) - float64(p.ClockNodeSlope)*s.nodeShare) / 100
}
