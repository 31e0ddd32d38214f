package review

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
	"conjure/search"
	"conjure/search/engine"
)

func TestALossCountsByWhatItDoesToTheChances(t *testing.T) {
	for loss, want := range map[eval.Score]string{-50: "", 40: "", 80: "inaccuracy", 140: "mistake", 300: "blunder"} {
		assert.Equal(t, want, Judge(0, -loss).Name, loss)
	}
	assert.Zero(t, Judge(eval.WinIn(3), 1500), "a game that is still won")
	assert.Zero(t, Judge(-1500, -eval.WinIn(4)), "or was lost already")
}

func TestTheMoveThatAllowsMateIsABlunder(t *testing.T) {
	game := movegen.NewGame(movegen.Chess())
	require.NoError(t, game.PlayText("e2e4", "e7e5", "f1c4", "b8c6", "d1h5", "g8f6", "h5f7"))
	verdicts := map[int]Verdict{}
	require.NoError(t, Game(t.Context(), engine.New(), game, search.Limits{Nodes: 20_000}, func(v Verdict) { verdicts[v.Ply] = v }))
	assert.Len(t, verdicts, 8)
	assert.Equal(t, 7, game.Ply(), "the game is only read")
	assert.Equal(t, "blunder", verdicts[5].Fault.Name)
	assert.NotEqual(t, game.Moves()[5], verdicts[5].Better[0])
	assert.Zero(t, verdicts[6].Fault)
	assert.True(t, verdicts[7].Score.IsLoss())
}

func TestAForcedLossHoldsAfterTheMoveThatWasPlayed(t *testing.T) {
	before, after := Verdict{Score: -eval.WinIn(6), Depth: 9, best: []board.Move{board.Pass}}, Verdict{Score: 2500, Depth: 9}
	before.judgeMove(board.Pass, &after)
	assert.Equal(t, []eval.Score{-eval.WinIn(6), eval.WinIn(5)}, []eval.Score{before.Score, after.Score})
}
