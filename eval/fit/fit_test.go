package fit

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/eval"
	"conjure/eval/internal/nnue"
	"conjure/internal/testing/testenv"
	"conjure/movegen"
)

// randomData returns positions of random games, with random labels. One game in two is held out.
func randomData(t testing.TB, rules movegen.Rules, positions int) (data *Data, added map[board.Key]*board.Position) {
	t.Helper()
	data, added = new(Data), map[board.Key]*board.Position{}
	require.NoError(t, data.Begin(rules))
	random, heldOut := rand.New(rand.NewPCG(7, 8)), false
	for game := range testenv.RandomGames(rules, positions) {
		heldOut = heldOut != (game.Ply() == 0)
		require.NoError(t, data.Add(game.Position(), random.Float32(), heldOut))
		added[game.Position().Key()] = game.Position()
	}
	return data, added
}

// examplesOf returns the examples of one pass over a window, and the number of times that it was filled.
func examplesOf(t *testing.T, w *window, random *rand.Rand) (examples []example, fillings int) {
	t.Helper()
	require.NoError(t, w.pass(2, random, func(refs []exampleRef) error {
		for _, at := range refs {
			examples = append(examples, slices.Clone(w.at(at)[:exampleHeader+len(w.at(at).features())]))
		}
		fillings++
		return nil
	}))
	return examples, fillings
}

func TestStoredPositionsComeBackWhole(t *testing.T) {
	positions := 60_000
	if testing.Short() {
		positions = 3000
	}
	for _, rules := range movegen.Variants() {
		data, added := randomData(t, rules, positions)
		var p board.Position
		for s, begins := range data.samplesOf(slices.Concat(data.training, data.heldOut)) {
			if begins {
				p = board.Position{}
			}
			s.apply(&p)
			want := added[p.Key()]
			require.NotNil(t, want, rules.Name())
			if want.SetCounters(0, 1); *want != p {
				require.Equal(t, *want, p)
			}
			delete(added, p.Key())
		}
		assert.Empty(t, added, rules.Name())
		assert.Less(t, 2*int64(data.samples.end())/data.positions, int64(16), "bytes for a position of %s", rules.Name())
	}
}

func TestManyWindowsHoldWhatOneDoes(t *testing.T) {
	data, _ := randomData(t, movegen.ChessFree60(), 5000)
	one := &window{inputs: data.inputs, data: data, runs: data.training, repeats: true, chunkCap: chunkPositions}
	many := &window{inputs: data.inputs, data: data, runs: data.training, repeats: true, chunkCap: 10}
	random := rand.New(rand.NewPCG(1, 2))
	sorted := func(examples []example) []example { return slices.SortedFunc(slices.Values(examples), slices.Compare) }
	want, fillings := examplesOf(t, one, random)
	require.Equal(t, 1, fillings)
	require.Greater(t, len(want), positionsIn(data.training), "common positions are repeated")
	for _, w := range []*window{one, many, many} {
		got, fillings := examplesOf(t, w, random)
		assert.Equal(t, w == many, fillings > 1)
		assert.NotEqual(t, want, got, "the order is new")
		assert.Equal(t, sorted(want), sorted(got))
	}
}

// Near a window's size, the runs may fit it in one order and not in another.
func TestEveryPassHasEachPositionOnce(t *testing.T) {
	data, _ := randomData(t, movegen.ChessFree60(), 5000)
	random := rand.New(rand.NewPCG(1, 2))
	for chunkCap := 10; chunkCap <= 20; chunkCap++ {
		w := &window{inputs: data.inputs, data: data, chunkCap: chunkCap}
		_, over := w.cut(data.training)
		require.NotEmpty(t, over)
		w.runs = data.training[:len(data.training)-len(over)+1] // one too many
		for range 8 {
			examples, _ := examplesOf(t, w, random)
			require.Zero(t, len(examples)-positionsIn(w.runs), "extra examples, with chunks of %d", chunkCap)
		}
	}
}

// exactLoss is the loss in floating point, straight from the weights.
func exactLoss(m *model, examples []example) (loss float64) {
	in, w := m.inputs, &m.weights
	for n, e := range examples {
		bucket, mirrored := int(m.OutputBucketOf[e.pieces()]), n%2 == 1 && e[0]&symmetric != 0
		output := float64(w.outputBias[bucket])
		for half, side := range []board.Color{e.mover(), e.mover().Other()} {
			sums, view := slices.Clone(w.bias), m.Views(in.Rules().Geometry(), side, mirrored)[e.king(side)]
			for _, f := range e.features() {
				f = in.Seen(f, side, view.IsMirrored())
				gatherGo(sums, w.row(w.rows, m.ownRow(view.KingBucket(), f)), firstRow)
				gatherGo(sums, w.planeFactors, []nnue.Feature{f / 64})
				if m.KingBuckets > 1 {
					gatherGo(sums, w.featureFactors, []nnue.Feature{f})
				}
			}
			for i, sum := range sums {
				output += math.Pow(float64(min(max(sum, 0), 1)), 2) * float64(w.bucket(w.output, bucket)[half*m.Hidden+i])
			}
		}
		loss += math.Pow(sigmoid(output)-float64(e.target()), 2)
	}
	return loss
}

// gradientOf returns the gradient that a worker computes from some examples.
func gradientOf(m *model, examples []example, threshold float32, draw func(int) float32) *tensor {
	l := newWorker(m)
	l.begin(threshold)
	for i, e := range examples {
		l.backward(e, i%2 == 1, draw(i))
	}
	l.flush()
	for plane := range m.occurring {
		m.sumFactorGradients(&l.gradient, plane)
	}
	return &l.gradient
}

// variedModel returns a model whose king buckets and output buckets differ. With four king buckets or more it is mirrored.
// Rounding leaves its weights as they are.
func variedModel(t *testing.T, data *Data, kingBuckets, buckets int) *model {
	t.Helper()
	m, err := firstModel(nil, data, Settings{Hidden: nnue.HiddenStep, KingBuckets: kingBuckets, OutputBuckets: buckets, Mirrored: kingBuckets >= 4, Seed: 1})
	require.NoError(t, err)
	random := rand.New(rand.NewPCG(1, 2))
	for i, w := range m.weights.all {
		m.weights.all[i] = float32(math.Round((float64(w)+0.005*random.NormFloat64())*nnue.InputOne)) / nnue.InputOne
	}
	m.quantise()
	return m
}

func someExamples(t *testing.T, n, kingBuckets int) (*model, []example) {
	t.Helper()
	data, _ := randomData(t, movegen.Heaven(), 3*n+200)
	m := variedModel(t, data, kingBuckets, kingBuckets)
	examples, _ := examplesOf(t, &window{inputs: m.inputs, data: data, runs: data.training, chunkCap: chunkPositions}, nil)
	return m, examples[:n]
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	t.Run("plain", func(t *testing.T) { checkGradient(t, 1) })
	t.Run("with buckets", func(t *testing.T) { checkGradient(t, 4) })
}

func checkGradient(t *testing.T, kingBuckets int) {
	t.Helper()
	m, examples := someExamples(t, 40, kingBuckets)
	lossWith := func(weight *float32, change float32) float64 {
		defer func(old float32) { *weight = old }(*weight)
		*weight += change
		return exactLoss(m, examples)
	}
	// The lowest threshold drops nothing, and overflows the sums unless they are flushed in time.
	w, g := &m.weights, gradientOf(m, examples, 0, func(int) float32 { return 0 })
	for name, part := range map[string][2][]float32{
		"rows": {w.rows, g.rows}, "feature factors": {w.featureFactors, g.featureFactors}, "plane factors": {w.planeFactors, g.planeFactors},
		"bias": {w.bias, g.bias}, "output": {w.output, g.output}, "output bias": {w.outputBias, g.outputBias},
	} {
		if len(part[0]) == 0 {
			continue
		}
		// Small gradients drown in the rounding.
		const step = 0.0003
		largest, checked := max(slices.Max(part[1]), -slices.Min(part[1])), 0
		for i, delta := range part[1] {
			if checked < 20 && max(delta, -delta) > largest/4 {
				checked++
				measured := (lossWith(&part[0][i], step) - lossWith(&part[0][i], -step)) / (2 * step)
				assert.InEpsilon(t, measured, delta, 0.03, "%s[%d]", name, i)
			}
		}
		assert.Positive(t, checked, name)
	}
}

func TestDroppingSmallDeltasKeepsTheExpectedGradient(t *testing.T) {
	const draws = 64
	m, examples := someExamples(t, 200, 1)
	want, mean := gradientOf(m, examples, 0, func(int) float32 { return 0 }).all, m.newTensor().all
	for n := range draws {
		for i, g := range gradientOf(m, examples, 0.15, func(int) float32 { return (float32(n) + 0.5) / draws }).all {
			mean[i] += g / draws
		}
	}
	var size, residual float64
	for i := range want {
		size, residual = size+math.Pow(float64(want[i]), 2), residual+math.Pow(float64(want[i]-mean[i]), 2)
	}
	assert.Less(t, math.Sqrt(residual/size), 0.05)
}

func TestVectorKernelsMatchPlainGo(t *testing.T) {
	for _, width := range []int{nnue.HiddenStep, 2 * nnue.HiddenStep, 7 * nnue.HiddenStep} {
		random, chosen := rand.New(rand.NewPCG(3, 4)), []nnue.Feature{2, 0, 2}
		floats, whole := make([]float32, 8*width), make([]int16, 8*width)
		for i := range floats {
			floats[i], whole[i] = random.Float32(), int16(random.IntN(500)-150)
		}
		rowMaps, s := &[2]rowMap{{1, 0, 3}, {3, 2, 2}}, newStep(5, 3, 0.9, 0.1)
		// Each works on the first rows of floats and whole, with the vector kernel and then the plain one.
		for name, work := range map[string]func(k int, f []float32, w []int16){
			"gather":      func(k int, f []float32, _ []int16) { pair(gather, gatherGo)[k](f[:width], f[width:], chosen) },
			"activate":    func(k int, f []float32, w []int16) { f[0] = pair(activate, activateGo)[k](w[:width], f) / 100 },
			"drain":       func(k int, f []float32, w []int16) { pair(drain, drainGo)[k](f[:width], w, f[width:], 0.01) },
			"quantiseSum": func(k int, f []float32, w []int16) { pair(quantiseSum, quantiseSumGo)[k](w[:width], f, f[width:]) },
			"scatter": func(k int, _ []float32, w []int16) {
				pair(scatter, scatterGo)[k](w[:2*width], w[2*width:], rowMaps, chosen)
			},
			"accumulate": func(k int, _ []float32, w []int16) {
				pair(accumulate, accumulateGo)[k](w[:2*width], w[2*width:3*width], w[3*width:], rowMaps, chosen)
			},
			"backpropagate": func(k int, f []float32, w []int16) {
				pair(backpropagate, backpropagateGo)[k](w[:width], w[width:], f, f[width:], 0.7, -40)
			},
			"adam": func(k int, f []float32, _ []int16) {
				pair(adam, adamGo)[k](f[:width], f[width:], f[2*width:], f[3*width:], &s)
			},
		} {
			gotFloats, gotWhole, wantFloats, wantWhole := slices.Clone(floats), slices.Clone(whole), slices.Clone(floats), slices.Clone(whole)
			work(0, gotFloats, gotWhole)
			work(1, wantFloats, wantWhole)
			assert.InDeltaSlice(t, wantFloats, gotFloats, 1e-4, name)
			assert.Equal(t, wantWhole, gotWhole, name)
		}
	}
}

func pair[T any](vector, plain T) [2]T { return [2]T{vector, plain} }

func TestQuantisedNetworkAgreesWithTheModel(t *testing.T) {
	for _, rules := range []movegen.Rules{movegen.Creation(), movegen.ChessFree60(), testenv.Game("heaven-b")} {
		data, _ := randomData(t, rules, 1000)
		m := variedModel(t, data, 8, 3)
		for i, w := range m.weights.output {
			m.weights.output[i] = float32(math.Round(float64(w)*nnue.OutputOne)) / nnue.OutputOne
		}
		stack := nnue.NewStack(m.network(), 0)
		for game := range testenv.RandomGames(rules, 200) {
			p := game.Position()
			e := appendExample(nil, m.inputs, p, 0)
			// With a target of 0, the loss is the square of the expected share.
			require.InDelta(t, math.Sqrt(exactLoss(m, []example{e})), Label(eval.Score(stack.Evaluate(p, 0))), 0.001, game.FEN())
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
	examples, _ := examplesOf(t, &window{inputs: d.inputs, data: d, runs: d.training, repeats: true, chunkCap: 1}, nil)
	require.Len(t, examples, 2, "four occurrences count twice")
	assert.InDelta(t, 0.75, examples[1].target(), 1e-4, "and a later source is ignored")
}

func TestThreadsChangeOnlyTheRounding(t *testing.T) {
	var losses []float64
	for _, threads := range []int{1, 3} {
		data, _ := randomData(t, movegen.Heaven(), 30_000)
		trainer, err := New(data, Settings{Hidden: nnue.HiddenStep, KingBuckets: 2, OutputBuckets: 2, Epochs: 1, Rate: 0.001, Threads: threads})
		require.NoError(t, err)
		epoch, err := trainer.RunEpoch(t.Context(), nil)
		require.NoError(t, err)
		losses = append(losses, epoch.HeldOutLoss)
	}
	assert.InEpsilon(t, losses[0], losses[1], 1e-3)
}

func FuzzCheckpoint(f *testing.F) {
	f.Add([]byte(checkpointMagic + "\x01\x00\x00\x00............"))
	data, _ := randomData(f, movegen.Chess(), 400)
	trainer, err := New(data, Settings{Hidden: nnue.HiddenStep})
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, file []byte) {
		require.Error(t, trainer.Restore(file[:min(len(file), 1000)], ""), "no checkpoint is so short")
	})
}
