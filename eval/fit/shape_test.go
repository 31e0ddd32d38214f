package fit

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/eval"
	"conjure/eval/internal/nnue"
	"conjure/internal/testing/testenv"
	"conjure/movegen"
)

func readBack(t *testing.T, data *Data, file []byte) *eval.Network {
	t.Helper()
	network, err := eval.ReadNetwork(data.rules, bytes.NewReader(file))
	require.NoError(t, err)
	return network
}

func TestGoingOnFromANetworkKeepsItsWeights(t *testing.T) {
	data, _ := randomData(t, movegen.Creation(), 1000)
	file := variedModel(t, data, 4, 3).network().Encode()
	data, _ = randomData(t, movegen.Creation(), 2000)
	trainer, err := NewFrom(readBack(t, data, file), data, Settings{})
	require.NoError(t, err)
	for i, b := range trainer.Network()[:len(file)-4] {
		require.Equal(t, file[i], b, "byte %d", i)
	}
}

func TestAGrownNetworkBeginsWithTheSameScores(t *testing.T) {
	rules := testenv.Game("chessfree60-6x6")
	data, _ := randomData(t, rules, 1000)
	small := variedModel(t, data, 2, 1).network()
	grown, err := firstModel(readBack(t, data, small.Encode()), data, Settings{Hidden: 192, KingBuckets: 8, OutputBuckets: 4})
	require.NoError(t, err)
	before, after := nnue.NewStack(small, 0), nnue.NewStack(grown.network(), 0)
	for game := range testenv.RandomGames(rules, 300) {
		require.InDelta(t, before.Evaluate(game.Position(), 0), after.Evaluate(game.Position(), 0), 5, game.FEN())
	}
}

func TestANetworkWithTheBasicInputsIsGivenTheOthers(t *testing.T) {
	rules := movegen.Creation()
	data, _ := randomData(t, rules, 1000)
	full := variedModel(t, data, 2, 1).network().Weights()
	w := nnue.NewWeights(full.Inputs.Basic(), full.Shape)
	copy(w.Rows, full.Rows)
	w.Bias, w.Output = full.Bias, full.Output
	basic := nnue.New(w)
	grown, err := firstModel(readBack(t, data, basic.Encode()), data, Settings{})
	require.NoError(t, err)
	require.Equal(t, data.inputs, grown.network().Weights().Inputs)
	before, after := nnue.NewStack(basic, 0), nnue.NewStack(grown.network(), 0)
	for game := range testenv.RandomGames(rules, 300) {
		require.Equal(t, before.Evaluate(game.Position(), 0), after.Evaluate(game.Position(), 0), game.FEN())
	}
}

func TestImpossibleShapesAreRefused(t *testing.T) {
	data, _ := randomData(t, movegen.Chess(), 1000)
	wide, err := firstModel(nil, data, Settings{Hidden: 128, KingBuckets: 4})
	require.NoError(t, err)
	for cause, settings := range map[string]Settings{
		"cannot be narrowed to 64": {Hidden: 64}, "cannot be cut to 2": {KingBuckets: 2}, "expected 1, 2, 4 or 8": {KingBuckets: 6},
		"17 output buckets": {OutputBuckets: 17}, "16 king buckets": {KingBuckets: 16},
	} {
		_, err := NewFrom(readBack(t, data, wide.network().Encode()), data, settings)
		assert.ErrorContains(t, err, cause)
	}
	_, err = NewFrom(eval.BuiltInNetwork(movegen.Heaven()), data, Settings{})
	assert.ErrorContains(t, err, "not for chess")
}

func TestBucketsShareThePositionsEvenly(t *testing.T) {
	counts := [64]int64{4: 10, 5: 10, 6: 20, 8: 20, 9: 20}
	buckets := divideEvenly(&counts, 4)
	assert.Equal(t, []uint8{0, 0, 0, 0, 0, 0, 1, 1, 2, 3, 3}, buckets[:11])
	assert.EqualValues(t, 3, buckets[63])
}

func TestKingBucketsOfTheChessBoard(t *testing.T) {
	kingBuckets := divideBoard(board.Orthodox(), 8, false)
	assert.Equal(t, []uint8{0, 0, 4, 4, 5, 5, 1, 1}, kingBuckets[8:16])
	assert.Equal(t, []uint8{2, 2, 6, 6, 7, 7, 3, 3}, kingBuckets[16:24])
	mirrored := divideBoard(board.Orthodox(), 8, true)
	assert.Equal(t, []uint8{0, 2, 4, 6, 1, 3, 5, 7},
		[]uint8{mirrored[4], mirrored[6], mirrored[13], mirrored[15], mirrored[20], mirrored[30], mirrored[36], mirrored[63]})
}

func smallTrainer(t *testing.T, rules movegen.Rules, from *eval.Network) *Trainer {
	t.Helper()
	data, _ := randomData(t, rules, 1000)
	trainer, err := NewFrom(from, data, Settings{Hidden: 64, KingBuckets: 2, Epochs: 2, Rate: 0.01})
	require.NoError(t, err)
	return trainer
}

func runEpoch(t *testing.T, trainer *Trainer) {
	t.Helper()
	_, err := trainer.RunEpoch(t.Context(), nil)
	require.NoError(t, err)
}

// networkWith returns a small network with random weights.
func networkWith(t *testing.T, in nnue.Inputs) *eval.Network {
	t.Helper()
	return readBack(t, &Data{rules: in.Rules()}, newModel(in, nnue.Plain(64), 1).network().Encode())
}

// withCostlyPlanes has a game of each family whose new networks leave planes out.
var withCostlyPlanes = []movegen.Rules{movegen.Heaven(), movegen.Creation()}

func TestOnlyANetworkThatHasTheCostlyPlanesPassesThemOn(t *testing.T) {
	for _, rules := range withCostlyPlanes {
		all := nnue.NewInputs(rules)
		require.NotEqual(t, all, all.Worthwhile())
		assert.Equal(t, all.Worthwhile(), smallTrainer(t, rules, nil).model.inputs)
		assert.Equal(t, all.Worthwhile(), smallTrainer(t, rules, networkWith(t, all.Worthwhile())).model.inputs)
		assert.Equal(t, all, smallTrainer(t, rules, networkWith(t, all)).model.inputs)
	}
}

func TestAResumedRunKeepsItsInputs(t *testing.T) {
	for _, rules := range withCostlyPlanes {
		starts := []*eval.Network{nil, networkWith(t, nnue.NewInputs(rules))}
		for _, from := range starts {
			unbroken := smallTrainer(t, rules, from)
			runEpoch(t, unbroken)
			checkpoint := unbroken.Checkpoint("")
			runEpoch(t, unbroken)
			for _, other := range starts {
				resumed := smallTrainer(t, rules, other)
				runEpoch(t, resumed)
				require.NoError(t, resumed.Restore(checkpoint, ""))
				runEpoch(t, resumed)
				assert.True(t, bytes.Equal(unbroken.Network(), resumed.Network()))
			}
		}
	}
}

// A run that began with a checkpoint of version 1 has the basic inputs.
func TestARunWithTheBasicInputsResumesAgain(t *testing.T) {
	for _, rules := range []movegen.Rules{movegen.Creation(), movegen.ChessFree60()} {
		first, resumed := smallTrainer(t, rules, nil), smallTrainer(t, rules, nil)
		first.setModel(newModel(first.data.inputs.Basic(), first.model.Shape, 1))
		require.NoError(t, resumed.Restore(first.Checkpoint(""), ""))
		assert.True(t, bytes.Equal(first.Network(), resumed.Network()))
	}
}
