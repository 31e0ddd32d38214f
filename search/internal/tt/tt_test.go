package tt

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/eval"
)

var someMove = board.NewMove(board.Normal, 63, 62, board.NoKind).WithSummon(board.Queen, 63)

func TestEntriesComeBackWhole(t *testing.T) {
	table := New(1)
	table.NewSearch()
	table.Store(7, NewEntry(someMove, -123, Upper, 99, 3), -456)
	e, staticEval, found := table.Probe(7)
	require.True(t, found)
	assert.Equal(t, someMove, e.Move())
	assert.Equal(t, eval.Score(-123), e.Score(9))
	assert.Equal(t, Upper, e.Bound())
	assert.Equal(t, 99, e.Depth())
	assert.Equal(t, eval.Score(-456), staticEval)

	table.Clear()
	_, _, found = table.Probe(7)
	assert.False(t, found)
}

func TestWinsAreStoredByDistanceFromThePosition(t *testing.T) {
	assert.Equal(t, eval.WinIn(5), NewEntry(0, eval.WinIn(9), Exact, 1, 6).Score(2))
	assert.Equal(t, -eval.WinIn(14), NewEntry(0, -eval.WinIn(10), Exact, 1, 6).Score(10))
}

// Small keys all fall into the first bucket.
func TestReplacement(t *testing.T) {
	table := New(1)
	table.NewSearch()
	for key, depth := range []int{9, 2, 8, 7, 5} {
		table.Store(board.Key(key+1), NewEntry(someMove, 0, Lower, depth, 0), 0)
	}
	_, _, found := table.Probe(2)
	assert.False(t, found, "the shallowest entry gives way")
	assert.Equal(t, 4, table.HashFull())

	table.Store(1, NewEntry(board.NoMove, 0, Upper, 1, 0), 0)
	e, _, _ := table.Probe(1)
	assert.Equal(t, 9, e.Depth(), "a much shallower bound does not replace a deep one")

	table.Store(1, NewEntry(board.NoMove, 0, Upper, 10, 0), 0)
	e, _, _ = table.Probe(1)
	assert.Equal(t, someMove, e.Move(), "the move survives an entry that has none")

	table.NewSearch()
	assert.Zero(t, table.HashFull())
}

func TestAHalfWrittenSlotMatchesNoKey(t *testing.T) {
	const key = 1
	for bit := range 64 {
		table := New(1)
		table.Store(key, NewEntry(0, 5, Exact, 1, 0), 5)
		written := &table.bucket(key)[0].entry
		require.NotZero(t, *written)
		*written ^= 1 << bit
		_, _, found := table.Probe(key)
		assert.False(t, found, "another entry, which differs in bit %d", bit)
	}
}

func TestThreadsNeverSeeAMixedSlot(t *testing.T) {
	table := New(1)
	var threads sync.WaitGroup
	for first := range 4 {
		threads.Go(func() {
			for i := range 50_000 {
				key := board.Key(1 + (first+i)%13)
				table.Store(key, NewEntry(0, eval.Score(key), Exact, 1, 0), eval.Score(key))
				if e, staticEval, found := table.Probe(key ^ 1); found && (e.Score(0) != eval.Score(key^1) || staticEval != e.Score(0)) {
					t.Errorf("key %d has score %d and evaluation %d", key^1, e.Score(0), staticEval)
					return
				}
			}
		})
	}
	threads.Wait()
}

func TestQuiescenceDoesNotReplaceADeepEntry(t *testing.T) {
	table := New(1)
	table.Store(1, NewEntry(someMove, 50, Lower, 12, 0).WithPV(true), 0)
	table.Store(1, NewEntry(board.NoMove, 7, Exact, 0, 0), 0)
	e, _, _ := table.Probe(1)
	assert.Equal(t, 12, e.Depth())
	assert.Equal(t, someMove, e.Move())
	assert.True(t, e.IsPV())
}
