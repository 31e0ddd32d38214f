package search

import (
	"math"
	"testing"
	"time"

	"conjure/movegen"
	"conjure/search/internal/tuning"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	ms       = time.Millisecond
	overhead = 10 * ms
)

func TestBudgetStaysWithinTheClock(t *testing.T) {
	extremes := []time.Duration{math.MinInt64, -ms, 0, ms, overhead, 80 * ms, time.Second, time.Hour, math.MaxInt64}
	for _, remaining := range extremes {
		for _, increment := range extremes {
			for _, moves := range []int{0, 1, 2, 40, math.MaxInt} {
				clock := Clock{remaining, increment, moves}
				b := allotTime(clock, overhead, 20)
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
		clock.Remaining -= allotTime(clock, overhead, 20).hard + overhead
		require.Positive(t, clock.Remaining, "move %d", move)
		clock.Remaining += clock.Increment
	}
}

func TestBudgetGrowsWithWhatIsToCome(t *testing.T) {
	suddenDeath := allotTime(Clock{Remaining: time.Minute}, overhead, 20).soft
	assert.Greater(t, allotTime(Clock{time.Minute, time.Second, 0}, overhead, 20).soft, suddenDeath)
	assert.Greater(t, allotTime(Clock{time.Minute, 0, 3}, overhead, 20).soft, 5*suddenDeath)
}

func TestAnUnstableSearchGetsMoreTime(t *testing.T) {
	p := new(tuning.For(movegen.Chess()))
	calm := stability{streak: 8, nodeShare: 0.8}
	assert.Less(t, calm.timeScale(p), 1.0)
	assert.Greater(t, stability{streak: 0, nodeShare: 0.8}.timeScale(p), 2*calm.timeScale(p))
	assert.Greater(t, stability{streak: 8, nodeShare: 0.3}.timeScale(p), calm.timeScale(p))
	assert.Greater(t, stability{streak: 8, nodeShare: 0.8, dropping: true}.timeScale(p), calm.timeScale(p))
}
