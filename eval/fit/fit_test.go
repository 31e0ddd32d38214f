package fit

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/eval/internal/nnue"
	"conjure/internal/testing/testenv"
	"conjure/movegen"
)

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	data, random := new(Data), rand.New(rand.NewPCG(7, 8))
	require.NoError(t, data.Begin(movegen.Heaven()))
	for game := range testenv.RandomGames(movegen.Heaven(), 80) {
		require.NoError(t, data.Add(game.Position(), random.Float32(), false))
	}
	m := newModel(data.rules, nnue.HiddenStep, rand.New(rand.NewPCG(1, 2)))
	l, batch := newLearner(m), data.training[:40]
	for i, s := range batch {
		l.learn(data, s, i%2 == 1)
	}
	m.shareGradient(&l.gradient)
	lossWith := func(weight *float32, change float32) float64 {
		defer func(old float32) { *weight = old }(*weight)
		*weight += change
		m.merge()
		l.loss = 0
		for i, s := range batch {
			l.judge(data, s, i%2 == 1)
		}
		return l.loss
	}
	w, g := &m.weights, &l.gradient
	for name, part := range map[string][2][]float32{
		"rows": {w.rows, g.rows}, "shared": {w.shared, g.shared}, "bias": {w.bias, g.bias},
		"output": {w.output, g.output}, "output bias": {w.outputBias, g.outputBias},
	} {
		// Small gradients drown in the rounding of 32-bit floats.
		const step = 0.0003
		largest, checked := max(slices.Max(part[1]), -slices.Min(part[1])), 0
		for i, slope := range part[1] {
			if checked < 20 && max(slope, -slope) > largest/4 {
				checked++
				measured := (lossWith(&part[0][i], step) - lossWith(&part[0][i], -step)) / (2 * step)
				assert.InEpsilon(t, measured, slope, 0.03, "%s[%d]", name, i)
			}
		}
		assert.Positive(t, checked, name)
	}
}

func TestVectorKernelsMatchPlainGo(t *testing.T) {
	const width = 2 * nnue.HiddenStep
	random, chosen := rand.New(rand.NewPCG(3, 4)), []nnue.Feature{2, 0, 2}
	got := make([]float32, 5*width)
	for i := range got {
		got[i] = float32(random.NormFloat64())
	}
	want := slices.Clone(got)
	gather(got[:width], got[width:], chosen)
	gatherGo(want[:width], want[width:], chosen)
	spread(got[:width], got[width:], chosen)
	spreadGo(want[:width], want[width:], chosen)
	assert.InDelta(t, activateGo(want[:width], want[width:]), activate(got[:width], got[width:]), 1e-3)
	backpropagate(got[:width], got[width:], got[2*width:], 0.7)
	backpropagateGo(want[:width], want[width:], want[2*width:], 0.7)
	assert.InDeltaSlice(t, want, got, 1e-4)
}

func TestQuantisedNetworkAgreesWithTheModel(t *testing.T) {
	for _, rules := range []movegen.Rules{movegen.Creation(), movegen.ChessFree60(), movegen.HeavenB()} {
		m := newModel(rules, nnue.HiddenStep, rand.New(rand.NewPCG(5, 6)))
		l, stack := newLearner(m), nnue.NewStack(m.network(), 0)
		for game := range testenv.RandomGames(rules, 200) {
			p := game.Position()
			d := Data{features: nnue.NewInputs(rules).Append(nil, p)}
			exact := l.forward(&d, sample{count: uint8(len(d.features)), black: p.SideToMove() == board.Black}, false)
			require.InDelta(t, exact*nnue.ScorePerUnit, stack.Evaluate(p, 0), 15, game.FEN())
		}
	}
}

func TestRepeatedPositionsShareOneLabel(t *testing.T) {
	rules, d := movegen.Heaven(), new(Data)
	start := movegen.NewGame(rules).Position()
	require.ErrorContains(t, d.Add(start, 1, false), "outside a source")
	for _, labels := range [][]float32{{1, 0, 1, 1}, {0}} {
		require.NoError(t, d.Begin(rules))
		for _, label := range labels {
			require.NoError(t, d.Add(start, label, false))
		}
	}
	d.repeatCommon()
	require.Len(t, d.training, 2, "four sightings count twice")
	assert.InDelta(t, 0.75, d.training[1].target, 1e-6, "and a later source has no say")
}

func FuzzCheckpoint(f *testing.F) {
	f.Add([]byte(checkpointMagic + "\x01\x00\x00\x00............"))
	trainer, err := New(&Data{rules: movegen.Chess(), training: []sample{{}}, heldOut: []sample{{}}}, Settings{Hidden: nnue.HiddenStep})
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, file []byte) {
		require.Error(t, trainer.Restore(file[:min(len(file), 1000)], ""), "no checkpoint is so short")
	})
}
