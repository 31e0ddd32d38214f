package fit

import (
	"math"
	"math/rand/v2"
	"slices"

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

// row returns a row of one of t's parts.
func (t *tensor) row(part []float32, i int) []float32 { return part[i*len(t.bias):][:len(t.bias)] }

// view maps White's features to the fixed rows of one half of an accumulator.
type view []nnue.Feature

// model is a network in floating point.
type model struct {
	rules   movegen.Rules
	hidden  int
	weights tensor

	// occurring holds the features of each plane that a position can have.
	occurring [][]nnue.Feature
	// fixed holds, for each of those, its own row plus its shared one, in the units of an accumulator.
	// Judging by these halves the work, and lets the training make up for the rounding.
	fixed, fixedBias []int16
	// views holds those of White and Black, plain and then mirrored.
	views [2][2]view
	// reach holds the greater size of each hidden unit's two output weights, and relative
	// those weights divided by it. They fit the units' gradients into 16 bits.
	reach, relative []float32
}

func newModel(rules movegen.Rules, hidden int, random *rand.Rand) *model {
	in := nnue.NewInputs(rules)
	m := &model{
		rules: rules, hidden: hidden, weights: newTensor(in.Features(), hidden), occurring: make([][]nnue.Feature, in.Features()/64),
		fixedBias: make([]int16, hidden), reach: make([]float32, hidden), relative: make([]float32, 2*hidden),
	}
	// Rows for squares that the board lacks would leave parts of the cache unused.
	rowOf, rows := make(view, in.Features()), 0
	for f := range nnue.Feature(in.Features()) {
		if in.Occurs(f) {
			m.occurring[f/64] = append(m.occurring[f/64], f)
			rowOf[f], rows = nnue.Feature(rows), rows+1
		}
	}
	m.fixed = make([]int16, rows*hidden)
	for f := range nnue.Feature(in.Features()) {
		for mirror, seen := range []nnue.Feature{f, in.Mirrored(f)} {
			m.views[mirror][0] = append(m.views[mirror][0], rowOf[seen])
			m.views[mirror][1] = append(m.views[mirror][1], rowOf[in.Opposite(seen)])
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
	m.quantise()
	return m
}

func (m *model) newTensor() tensor { return newTensor(len(m.weights.rows)/m.hidden, m.hidden) }

// fixedRow returns a feature's row in a matrix that is laid out like fixed.
func (m *model) fixedRow(matrix []int16, f nnue.Feature) []int16 {
	return matrix[int(m.views[0][0][f])*m.hidden:][:m.hidden]
}

// quantise brings all that follows from the weights up to date.
func (m *model) quantise() {
	for plane := range m.occurring {
		m.quantisePlane(plane)
	}
	m.quantiseRest()
}

func (m *model) quantisePlane(plane int) {
	w := &m.weights
	for _, f := range m.occurring[plane] {
		quantiseSum(m.fixedRow(m.fixed, f), w.row(w.rows, int(f)), w.row(w.shared, plane))
	}
}

func (m *model) quantiseRest() {
	for i, w := range m.weights.bias {
		m.fixedBias[i] = int16(math.Round(float64(w) * nnue.InputOne))
		own, other := m.weights.output[i], m.weights.output[m.hidden+i]
		m.reach[i] = max(own, -own, other, -other, epsilon)
		m.relative[i], m.relative[m.hidden+i] = own/m.reach[i], other/m.reach[i]
	}
}

// network returns the model all in fixed point.
func (m *model) network() *nnue.Network {
	w := nnue.Weights{
		Rows: make([]int16, len(m.weights.rows)), Bias: slices.Clone(m.fixedBias),
		OutputBias: int32(math.Round(float64(m.weights.outputBias[0]) * nnue.InputOne * nnue.OutputOne)),
	}
	for _, f := range slices.Concat(m.occurring...) {
		copy(w.Rows[int(f)*m.hidden:], m.fixedRow(m.fixed, f))
	}
	for _, weight := range m.weights.output {
		w.Output = append(w.Output, int16(min(max(math.Round(float64(weight)*nnue.OutputOne), -nnue.MaxOutputWeight), nnue.MaxOutputWeight)))
	}
	return nnue.New(m.rules, w)
}
