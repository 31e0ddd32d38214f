package engine_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/eval"
	"conjure/internal/nnue"
	"conjure/movegen"
	"conjure/search"
)

func TestEvalFile(t *testing.T) {
	// This network finds every position worth one unit to the mover.
	const hidden = nnue.HiddenStep
	file := nnue.New(movegen.Heaven(), nnue.Weights{
		Rows: make([]int16, nnue.NewInputs(movegen.Heaven()).Features()*hidden),
		Bias: make([]int16, hidden), Output: make([]int16, 2*hidden), OutputBias: nnue.InputOne * nnue.OutputOne,
	}).Encode()
	good, damaged := filepath.Join(t.TempDir(), "my net.nnue"), filepath.Join(t.TempDir(), "short.nnue")
	require.NoError(t, os.WriteFile(good, file, 0o600))
	require.NoError(t, os.WriteFile(damaged, file[:len(file)/2], 0o600))

	e := engineAt(t, "heaven", "")
	static := func() eval.Score { score, _ := e.Evaluate(); return score }
	usual := static()
	e.Search(t.Context(), search.Limits{Depth: 3}, nil)
	require.NoError(t, e.SetOption("EvalFile", good))
	assert.EqualValues(t, nnue.ScorePerUnit, static())
	require.NoError(t, e.Game().PlayText("c2b3"))
	reply, err := movegen.ParseMove(movegen.Heaven(), e.Game().Position(), "c8b7")
	require.NoError(t, err)
	searched := e.Search(t.Context(), search.Limits{Depth: 1, Moves: []board.Move{reply}}, nil)
	assert.EqualValues(t, nnue.ScorePerUnit, max(searched.Score, -searched.Score), "the search uses it too")
	e.NewGame()

	assert.ErrorContains(t, e.SetOption("EvalFile", damaged), "damaged")
	assert.ErrorContains(t, e.SetOption("EvalFile", good+".missing"), "my net.nnue.missing")
	assert.EqualValues(t, nnue.ScorePerUnit, static(), "a refused file changes nothing")

	require.NoError(t, e.SetOption("Use NNUE", "false"))
	assert.Equal(t, eval.Handcrafted(movegen.Heaven()).Evaluate(e.Game().Position(), 0), static())
	require.NoError(t, e.SetOption("Use NNUE", "true"))
	require.NoError(t, e.SetOption("EvalFile", "<empty>"))
	assert.Equal(t, usual, static())

	require.NoError(t, e.SetOption("UCI_Variant", "creation"))
	assert.ErrorContains(t, e.SetOption("EvalFile", good), `the network is for "heaven", not for creation`)
}
