package search

import (
	"math"
	"testing"
	"time"

	"conjure/eval"
	"conjure/movegen"
	"conjure/search/internal/tuning"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	ms       = time.Millisecond
	overhead = 10 * ms
)

var chessParameters = tuning.For(movegen.Chess())

func TestBudgetStaysWithinTheClock(t *testing.T) {
	extremes := []time.Duration{math.MinInt64, -ms, 0, ms, overhead, 80 * ms, time.Second, time.Hour, math.MaxInt64}
	for _, remaining := range extremes {
		for _, increment := range extremes {
			for _, moves := range []int{0, 1, 2, 40, math.MaxInt} {
				clock := Clock{remaining, increment, moves}
				b := allotTime(clock, overhead, &chessParameters)
				require.GreaterOrEqual(t, b.soft, time.Duration(0), "%+v", clock)
				require.LessOrEqual(t, b.soft, b.hard, "%+v", clock)
				require.LessOrEqual(t, b.hard, max(remaining, overhead)-overhead, "%+v", clock)
				require.Equal(t, remaining > overhead, b.soft > 0, "%+v", clock)
			}
		}
	}
}

func TestClockLastsWhenEveryMoveTakesItsLimit(t *testing.T) {
	clock := Clock{Remaining: time.Second, Increment: 10 * ms}
	for move := range 1000 {
		clock.Remaining -= allotTime(clock, overhead, &chessParameters).hard + overhead
		require.Positive(t, clock.Remaining, "move %d", move)
		clock.Remaining += clock.Increment
	}
}

func TestBudgetGrowsWithWhatIsToCome(t *testing.T) {
	suddenDeath := allotTime(Clock{Remaining: time.Minute}, overhead, &chessParameters).soft
	assert.Greater(t, allotTime(Clock{time.Minute, time.Second, 0}, overhead, &chessParameters).soft, suddenDeath)
	assert.Greater(t, allotTime(Clock{time.Minute, 0, 3}, overhead, &chessParameters).soft, 5*suddenDeath)
}

func TestAnUnstableSearchGetsMoreTime(t *testing.T) {
	// scale is the time scale after ten iterations, of which only the one at odd is unusual.
	scale := func(odd int, changed bool, score eval.Score, nodeShare float64) float64 {
		var s stability
		for depth := 1; depth <= 10; depth++ {
			if depth == odd {
				s.note(false, changed, score, nodeShare)
			} else {
				s.note(depth == 1, false, 0, 0.8)
			}
		}
		return s.timeScale(&chessParameters)
	}
	calm := scale(10, false, 0, 0.8)
	assert.Less(t, calm, 1.0)
	assert.Greater(t, scale(10, true, 0, 0.8), 1.5*calm)
	assert.Greater(t, scale(10, true, 0, 0.8), scale(8, true, 0, 0.8), "a change of the best move fades")
	assert.Greater(t, scale(8, true, 0, 0.8), calm)
	assert.Greater(t, scale(10, false, 0, 0.3), calm)
	assert.Greater(t, scale(10, false, -20, 0.8), calm)
	assert.Greater(t, scale(10, false, -40, 0.8), scale(10, false, -20, 0.8), "the further the score falls, the more")
}
