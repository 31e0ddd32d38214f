package search

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"conjure/board"
	"conjure/movegen"
)

func TestQuiescenceCapturesOnTheFirstSquare(t *testing.T) {
	w := workerAt(t, movegen.Creation(), "6k1/8/8/8/8/8/6K1/q7[8/8/8/R7] w")
	assert.Positive(t, w.quiescence(0, 0, -infinity, infinity))
	assert.Equal(t, []string{"R@a1"}, movegen.FormatMoves(w.rules, w.frames[0].line()))
}

func TestACreationDoesNotStandForAMoveFromItsHome(t *testing.T) {
	const a1, a3 board.Square = 0, 16
	move := board.NewMove(board.Normal, a1, a3, board.NoKind)
	assert.False(t, sharesRoute(move, board.NewMove(board.Creation, a1, a3, board.Rook)))
	assert.True(t, sharesRoute(move, move.WithSummon(board.Pawn, a1)))
}
