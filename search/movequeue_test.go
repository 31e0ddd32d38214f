package search

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/movegen"
)

func TestAQueueYieldsEveryMoveByFallingScore(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var q moveQueue
	for _, length := range []int{movegen.MaxMoves, 0, 1, 7, 8, 9, 40, 16} {
		// Move n has the nth lowest score.
		q.clear()
		for _, i := range random.Perm(length) {
			q.add(board.Move(i+1), (i-length/2)*1000)
		}
		q.start()
		var order []board.Move
		for next := q.peek(); next != board.NoMove; next = q.peek() {
			require.Equal(t, next, q.take())
			order = append(order, next)
		}
		slices.Reverse(order)
		require.Len(t, order, length)
		require.True(t, slices.IsSorted(order))
		require.Equal(t, board.NoMove, q.take())
	}
}
