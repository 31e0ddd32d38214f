package train

import (
	"context"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/internal/learn/selfplay"
	"conjure/internal/learn/traindata"
	"conjure/internal/nnue"
	"conjure/internal/testing/testenv"
	"conjure/movegen"
)

func playGames(t *testing.T, variant string, games int) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "games.data")
	_, err := selfplay.Run(t.Context(), selfplay.Job{
		Header: traindata.Header{Variant: variant, Seed: 1, Depth: 1, Nodes: 200}, Games: games,
		Path: path, Threads: 1, Progress: func(selfplay.Totals) {},
	})
	require.NoError(t, err)
	return path
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	data, err := load(t.Context(), []string{playGames(t, "heaven", 21)}, 0.5)
	require.NoError(t, err)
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
			d := dataset{features: nnue.NewInputs(rules).Append(nil, p)}
			exact := l.forward(&d, sample{count: uint8(len(d.features)), black: p.SideToMove() == board.Black}, false)
			require.InDelta(t, exact*nnue.ScorePerUnit, stack.Evaluate(p, 0), 15, game.FEN())
		}
	}
}

func TestLabels(t *testing.T) {
	level := traindata.Turn{Searched: true}
	game := traindata.Game{Outcome: traindata.WhiteWins, Turns: []traindata.Turn{level, {}, level, level, level}}
	labels := targets(&game, 0.5)
	assert.InDeltaSlice(t, []float32{0.5625, 0.375, 0.75}, labels[2:], 1e-6, "the win seeps back, to the right side")
	assert.InDelta(t, 0.5, labels[0], 1e-6, "but not past a random move")
}

func TestRepeatedPositionsShareOneLabel(t *testing.T) {
	rules := movegen.Heaven()
	game := movegen.NewGame(rules)
	d := &dataset{rules: rules, seen: map[board.Key]place{}}
	add := func(outcome traindata.Outcome) {
		turn := traindata.Turn{Move: game.LegalMoves()[0], Searched: true, Quiet: true}
		require.NoError(t, d.addGame(&traindata.Game{Index: 1, Outcome: outcome, Turns: []traindata.Turn{turn}}, game.Start(), 1))
	}
	for _, outcome := range []traindata.Outcome{traindata.WhiteWins, traindata.BlackWins, traindata.WhiteWins, traindata.WhiteWins} {
		add(outcome)
	}
	d.fileStart = uint32(len(d.features))
	add(traindata.BlackWins)
	d.repeatCommon()
	require.Len(t, d.training, 2, "four sightings count twice")
	assert.InDelta(t, 0.75, d.training[1].target, 1e-6, "and an older file has no say")
}

func TestTrainingLearnsAndResumes(t *testing.T) {
	var epochs []Epoch
	job := Job{
		Settings: Settings{Hidden: nnue.HiddenStep, Epochs: 12, Rate: 0.005, Decay: 0.1, Lambda: 0.3, Seed: 1},
		Data:     []string{playGames(t, "chessfree60", 400)}, Output: filepath.Join(t.TempDir(), "whole.nnue"), Threads: 2,
		Progress: func(int, int) {}, Report: func(e Epoch) { epochs = append(epochs, e) },
	}
	require.NoError(t, Run(t.Context(), job))
	assert.Less(t, epochs[len(epochs)-1].HeldOutLoss, epochs[0].HeldOutLoss*0.7)
	assert.False(t, math.IsNaN(epochs[0].Loss))
	want, err := os.ReadFile(job.Output)
	require.NoError(t, err)
	assert.ErrorContains(t, Run(t.Context(), job), "whole.nnue exists")

	ctx, interrupt := context.WithCancel(t.Context())
	job.Output, job.Report = filepath.Join(t.TempDir(), "resumed.nnue"), func(Epoch) { interrupt() }
	require.ErrorIs(t, Run(ctx, job), context.Canceled)
	assert.ErrorContains(t, Run(t.Context(), job), "add --resume")
	job.Resume, job.Seed = true, 2
	assert.ErrorContains(t, Run(t.Context(), job), "other data or settings")
	job.Seed = 1
	require.NoError(t, Run(t.Context(), job))
	got, err := os.ReadFile(job.Output)
	require.NoError(t, err)
	assert.True(t, slices.Equal(want, got), "an interruption changes the network")
	assert.NoFileExists(t, job.Output+".checkpoint")
}

func TestUnfitDataIsRefused(t *testing.T) {
	heaven := playGames(t, "heaven", 1)
	for cause, paths := range map[string][]string{
		"too small":            {heaven},
		"but others are of":    {heaven, playGames(t, "heaven-b", 1)},
		"missing.data: ":       {"missing.data"},
		"train.go: this is no": {"train.go"},
	} {
		_, err := load(t.Context(), paths, 0.5)
		assert.ErrorContains(t, err, cause)
	}
}

func FuzzCheckpoint(f *testing.F) {
	f.Add([]byte(checkpointMagic + "\x01\x00\x00\x00............"))
	trainer := newTrainer(&Job{Settings: Settings{Hidden: nnue.HiddenStep}}, &dataset{rules: movegen.Chess()})
	f.Fuzz(func(t *testing.T, file []byte) {
		require.Error(t, trainer.restore(file[:min(len(file), 1000)]), "no checkpoint is so short")
	})
}
