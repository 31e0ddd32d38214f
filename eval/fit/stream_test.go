package fit

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/eval/internal/nnue"
	"conjure/internal/testing/testenv"
	"conjure/movegen"
)

// streamedData returns distinct positions, which go through a file in parts of the given size, and that file.
func streamedData(t *testing.T, partBytes int64) (*Data, *os.File) {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "scratch"))
	require.NoError(t, err)
	t.Cleanup(func() { _ = file.Close() })
	data, seen := new(Data), map[board.Key]bool{}
	data.Stream(file, partBytes)
	require.NoError(t, data.Begin(movegen.Heaven()))
	for game := range testenv.RandomGames(movegen.Heaven(), 6000) {
		if p := game.Position(); !seen[p.Key()] {
			seen[p.Key()] = true
			require.NoError(t, data.Add(p, float32(p.Key()%99)/99, len(seen)/50%4 == 0))
			require.Less(t, 2*int64(data.samples.end()), partBytes+200, "bytes in memory")
		}
	}
	return data, file
}

func TestStreamedDataHoldsTheSameExamples(t *testing.T) {
	var sets [2][][]example
	for i, partBytes := range []int64{1 << 30, 5000} {
		data, _ := streamedData(t, partBytes)
		require.NoError(t, data.seal())
		require.Equal(t, i == 1, data.hasSpilled())
		for _, runs := range [][]run{data.training, data.heldOut} {
			examples, _ := examplesOf(t, &window{inputs: data.inputs, data: data, runs: runs, chunkCap: 20}, rand.New(rand.NewPCG(1, 2)))
			sets[i] = append(sets[i], slices.SortedFunc(slices.Values(examples), slices.Compare))
		}
	}
	require.NotEmpty(t, sets[0][1])
	assert.Equal(t, sets[0], sets[1])
}

func TestAFailingScratchIsAnError(t *testing.T) {
	data, file := streamedData(t, 5000)
	trainer, err := New(data, Settings{Hidden: nnue.HiddenStep, Epochs: 1})
	require.NoError(t, err)
	require.NoError(t, file.Truncate(1000))
	_, err = trainer.RunEpoch(t.Context(), nil)
	require.ErrorContains(t, err, "reading positions back")

	data, file = streamedData(t, 5000)
	require.NoError(t, file.Close())
	_, err = New(data, Settings{Hidden: nnue.HiddenStep})
	assert.ErrorContains(t, err, "moving positions out of memory")
}
