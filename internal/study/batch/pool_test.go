package batch

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/search"
	"conjure/search/engine"
)

func TestResultsComeInOrderAndDoNotDependOnTheThreads(t *testing.T) {
	var runs [][]uint64
	for _, threads := range []int{1, 3} {
		c, err := NewPool(threads)
		require.NoError(t, err)
		var nodes []uint64
		require.NoError(t, Run(t.Context(), c, slices.Values([]int{7, 1, 5, 2, 5, 3}), func(ctx context.Context, e *engine.Engine, depth int) uint64 {
			return e.Search(ctx, search.Limits{Depth: depth}, nil).Nodes
		}, func(n uint64) error {
			nodes = append(nodes, n)
			return nil
		}))
		runs = append(runs, nodes)
	}
	assert.Equal(t, runs[0], runs[1])
	assert.Equal(t, runs[0][2], runs[0][4])
	assert.Greater(t, runs[0][0], runs[0][2])
}

func TestAnEndKeepsWhatIsWholeAndFreesTheEngines(t *testing.T) {
	c, err := NewPool(1)
	require.NoError(t, err)
	endless := func(yield func(int) bool) {
		for i := 0; yield(i); {
			i++
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var kept []int
	err = Run(ctx, c, endless, func(_ context.Context, _ *engine.Engine, i int) int {
		if i == 3 {
			cancel()
		}
		return i
	}, func(i int) error {
		kept = append(kept, i)
		return nil
	})
	assert.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, []int{0, 1, 2}, kept)
	full := errors.New("the disk is full")
	assert.Equal(t, full, Run(t.Context(), c, endless, func(context.Context, *engine.Engine, int) int { return 0 }, func(int) error { return full }))
	assert.Len(t, c, 1)
}
