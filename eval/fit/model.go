package fit

import (
	"math"
	"math/rand/v2"

	"conjure/eval/internal/nnue"
	"conjure/movegen"
)

// tensor is one value for each parameter of a model: a weight, a gradient or a moment.
type tensor struct {
	all []float32
	// The parts of all. Each feature's row in the network is its own row plus
	// the row that its plane shares, which learns a piece's worth long before
	// every square has been seen.
	rows, shared, bias, output, outputBias []float32
}

func newTensor(features, hidden int) tensor {
	t := tensor{all: make([]float32, (features+features/64+3)*hidden+1)}
	rest := t.all
	take := func(n int) (part []float32) { part, rest = rest[:n], rest[n:]; return part }
	t.rows, t.shared = take(features*hidden), take(features/64*hidden)
	t.bias, t.output, t.outputBias = take(hidden), take(2*hidden), take(1)
	return t
}

// model is a network in floating point.
type model struct {
	rules   movegen.Rules
	hidden  int
	weights tensor
	// merged holds each feature's own row plus its shared one.
	merged []float32
	// views maps White's features to those of a side, plain or mirrored.
	views [2][2][]nnue.Feature
}

func newModel(rules movegen.Rules, hidden int, random *rand.Rand) *model {
	in := nnue.NewInputs(rules)
	m := &model{rules: rules, hidden: hidden, weights: newTensor(in.Features(), hidden), merged: make([]float32, in.Features()*hidden)}
	for f := range nnue.Feature(in.Features()) {
		for mirror, seen := range []nnue.Feature{f, in.Mirrored(f)} {
			m.views[mirror][0] = append(m.views[mirror][0], seen)
			m.views[mirror][1] = append(m.views[mirror][1], in.Opposite(seen))
		}
	}
	scatter := func(weights []float32, mean, deviation float64) {
		for i := range weights {
			weights[i] = float32(mean + deviation*random.NormFloat64())
		}
	}
	scatter(m.weights.rows, 0, 0.015)
	scatter(m.weights.shared, 0, 0.01)
	scatter(m.weights.bias, 0.3, 0.05)
	scatter(m.weights.output, 0, 0.1)
	m.merge()
	return m
}

func (m *model) newTensor() tensor { return newTensor(len(m.merged)/m.hidden, m.hidden) }

// merge brings merged up to date with the weights.
func (m *model) merge() {
	for f := range len(m.merged) / m.hidden {
		row := m.merged[f*m.hidden:][:m.hidden]
		copy(row, m.weights.rows[f*m.hidden:])
		gather(row, m.weights.shared, []nnue.Feature{nnue.Feature(f / 64)})
	}
}

// shareGradient gives each shared row the gradients of its plane's rows.
func (m *model) shareGradient(g *tensor) {
	var plane [64]nnue.Feature
	for first := 0; first < len(g.rows)/m.hidden; first += len(plane) {
		for i := range plane {
			plane[i] = nnue.Feature(first + i)
		}
		gather(g.shared[first/64*m.hidden:][:m.hidden], g.rows, plane[:])
	}
}

// network returns the model in fixed point.
func (m *model) network() *nnue.Network {
	quantise := func(weights []float32, one, limit float64) []int16 {
		fixed := make([]int16, len(weights))
		for i, w := range weights {
			fixed[i] = int16(min(max(math.Round(float64(w)*one), -limit), limit))
		}
		return fixed
	}
	return nnue.New(m.rules, nnue.Weights{
		Rows:       quantise(m.merged, nnue.InputOne, math.MaxInt16),
		Bias:       quantise(m.weights.bias, nnue.InputOne, math.MaxInt16),
		Output:     quantise(m.weights.output, nnue.OutputOne, nnue.MaxOutputWeight),
		OutputBias: int32(math.Round(float64(m.weights.outputBias[0]) * nnue.InputOne * nnue.OutputOne)),
	})
}
