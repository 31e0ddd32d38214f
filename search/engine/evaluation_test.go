package engine_test

import (
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
	"conjure/search"
)

// flatScore is what every position is worth to the mover, by flatNetwork.
const flatScore = 300

// flatNetwork spells out a file for Heaven, as docs/training.md describes it,
// whose only weight is the output's bias.
func flatNetwork() []byte {
	const version, hidden, inputs, oneUnit = 1, 64, 28*39 + 128, 255 * 64
	order := binary.LittleEndian
	file := order.AppendUint32(order.AppendUint16(order.AppendUint16([]byte("CONJNNUE"), version), hidden), oneUnit)
	file = append(file, "heaven"...)
	file = append(file, make([]byte, 16-len("heaven")+2*(inputs+1+2)*hidden)...)
	return order.AppendUint32(file, crc32.ChecksumIEEE(file))
}

func TestEvalFile(t *testing.T) {
	file := flatNetwork()
	good, damaged := filepath.Join(t.TempDir(), "my net.nnue"), filepath.Join(t.TempDir(), "short.nnue")
	require.NoError(t, os.WriteFile(good, file, 0o600))
	require.NoError(t, os.WriteFile(damaged, file[:len(file)/2], 0o600))

	e := engineAt(t, "heaven", "")
	static := func() eval.Score { score, _ := e.Evaluate(); return score }
	usual := static()
	e.Search(t.Context(), search.Limits{Depth: 3}, nil)
	require.NoError(t, e.SetOption("EvalFile", good))
	assert.EqualValues(t, flatScore, static())
	require.NoError(t, e.Game().PlayText("c2b3"))
	reply, err := movegen.ParseMove(movegen.Heaven(), e.Game().Position(), "c8b7")
	require.NoError(t, err)
	searched := e.Search(t.Context(), search.Limits{Depth: 1, Moves: []board.Move{reply}}, nil)
	assert.EqualValues(t, flatScore, max(searched.Score, -searched.Score), "the search uses it too")
	e.NewGame()

	assert.ErrorContains(t, e.SetOption("EvalFile", damaged), "damaged")
	assert.ErrorContains(t, e.SetOption("EvalFile", good+".missing"), "my net.nnue.missing")
	assert.EqualValues(t, flatScore, static(), "a refused file changes nothing")

	require.NoError(t, e.SetOption("Use NNUE", "false"))
	assert.Equal(t, eval.Handcrafted(movegen.Heaven()).Evaluate(e.Game().Position(), 0), static())
	require.NoError(t, e.SetOption("Use NNUE", "true"))
	require.NoError(t, e.SetOption("EvalFile", "<empty>"))
	assert.Equal(t, usual, static())

	require.NoError(t, e.SetOption("UCI_Variant", "creation"))
	assert.ErrorContains(t, e.SetOption("EvalFile", good), `the network is for "heaven", not for creation`)
}
