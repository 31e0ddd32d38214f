package cecp

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/search"
)

func TestClock(t *testing.T) {
	var c clock
	require.NoError(t, c.setLevel("2 1:30+5 0.5", 10))
	var seen []search.Clock
	for ply := 11; ply <= 15; ply += 2 {
		seen = append(seen, *c.limits(ply, 0).Clock)
		c.punch(ply)
	}
	const increment = 500 * time.Millisecond
	assert.Equal(t, []search.Clock{
		{Remaining: 90 * time.Second, Increment: increment, MovesToGo: 2},
		{Remaining: 90*time.Second + increment, Increment: increment, MovesToGo: 1},
		{Remaining: 181 * time.Second, Increment: increment, MovesToGo: 2},
	}, seen)

	require.NoError(t, c.setMoveTime("2"))
	assert.Equal(t, search.Limits{MoveTime: 1990 * time.Millisecond}, c.limits(0, centisecond))

	require.NoError(t, c.setLevel("0 5 0", 0))
	require.NoError(t, c.setRemaining("1234"))
	assert.Equal(t, &search.Clock{Remaining: 12340 * time.Millisecond}, c.limits(0, 0).Clock)
}
