package fit

import (
	"math"
	"math/rand/v2"
	"slices"

	"conjure/board"
	"conjure/eval/internal/nnue"
	"conjure/internal/base/memory"
)

// rowMap maps a feature, as White sees it, to its quantised row for one half of an accumulator.
type rowMap []nnue.Feature

// model is a network in floating point, with a quantised copy of its feature transformer.
type model struct {
	nnue.Shape
	inputs   nnue.Inputs
	features int
	weights  tensor

	// occurring holds the features of each plane that a position can have.
	occurring [][]nnue.Feature
	// quantised holds the row of each occurring feature in each king bucket, with its factors added, in the units of an
	// accumulator. A forward pass with these takes half the work, and lets training make up for the rounding.
	quantised, quantisedBias []int16
	// rowMaps is indexed by colour and view. viewOf holds White's and Black's views, of a position and then of its mirror image.
	rowMaps [2][2 * nnue.MaxKingBuckets]rowMap
	viewOf  [2][2]nnue.ViewMap
	// outputScale holds the largest magnitude among each hidden unit's output weights, and scaledOutput those weights
	// divided by it. This scaling fits each unit's gradient into 16 bits.
	outputScale, scaledOutput []float32
	// factorSum is scratch space of one row for each plane.
	factorSum []float32
}

func newModel(in nnue.Inputs, shape nnue.Shape, seed uint64) *model {
	m := &model{Shape: shape, inputs: in, features: in.Features(), occurring: make([][]nnue.Feature, in.Features()/64)}
	m.weights = m.newTensor()
	w := &m.weights
	m.quantisedBias, m.outputScale = make([]int16, m.Hidden), make([]float32, m.Hidden)
	m.scaledOutput, m.factorSum = make([]float32, len(w.output)), make([]float32, len(w.planeFactors))
	m.arrangeRows()

	random := rand.New(rand.NewPCG(seed, 0))
	randomise := func(weights []float32, mean, deviation float64) {
		for i := range weights {
			weights[i] = float32(mean + deviation*random.NormFloat64())
		}
	}
	// All king buckets begin with the same weights, and so do all output buckets.
	if m.KingBuckets == 1 {
		randomise(w.rows, 0, 0.015)
	}
	randomise(w.featureFactors, 0, 0.015)
	randomise(w.planeFactors, 0, 0.01)
	randomise(w.bias, 0.3, 0.05)
	randomise(w.bucket(w.output, 0), 0, 0.1)
	for bucket := range m.OutputBuckets {
		copy(w.bucket(w.output, bucket), w.output)
	}
	m.quantise()
	return m
}

// arrangeRows lays out the quantised rows. It leaves out those of squares that the board lacks, which would waste cache.
func (m *model) arrangeRows() {
	in, g := m.inputs, m.inputs.Rules().Geometry()
	rowOf, rows := make(rowMap, m.features), nnue.Feature(0)
	for f := range nnue.Feature(m.features) {
		if in.Occurs(f) {
			m.occurring[f/64] = append(m.occurring[f/64], f)
			rowOf[f], rows = rows, rows+1
		}
	}
	m.quantised = memory.OnHugePages[int16](m.KingBuckets * int(rows) * m.Hidden)
	for side := board.White; side <= board.Black; side++ {
		m.viewOf[0][side], m.viewOf[1][side] = m.Views(g, side, false), m.Views(g, side, true)
		for view := range nnue.View(2 * m.KingBuckets) {
			for f := range nnue.Feature(m.features) {
				row := nnue.Feature(view.KingBucket())*rows + rowOf[in.Seen(f, side, view.IsMirrored())]
				m.rowMaps[side][view] = append(m.rowMaps[side][view], row)
			}
		}
	}
}

func (m *model) newTensor() tensor { return newTensor(m.features, &m.Shape) }

// ownRow returns the index of a feature's own row in a king bucket.
func (m *model) ownRow(kingBucket int, f nnue.Feature) int { return kingBucket*m.features + int(f) }

// quantisedRow returns a feature's row in a matrix that is laid out like the quantised rows.
func (m *model) quantisedRow(matrix []int16, kingBucket int, f nnue.Feature) []int16 {
	return matrix[int(m.rowMaps[board.White][2*kingBucket][f])*m.Hidden:][:m.Hidden]
}

// quantise recomputes the quantised rows and the output scales from the weights.
func (m *model) quantise() {
	for plane := range m.occurring {
		m.quantisePlane(plane)
	}
	m.quantiseRest()
}

func (m *model) quantisePlane(plane int) {
	w := &m.weights
	for _, f := range m.occurring[plane] {
		factorSum := w.row(w.planeFactors, plane)
		if m.KingBuckets > 1 {
			factorSum = append(w.row(m.factorSum, plane)[:0], factorSum...)
			gather(factorSum, w.row(w.featureFactors, int(f)), firstRow)
		}
		for kingBucket := range m.KingBuckets {
			quantiseSum(m.quantisedRow(m.quantised, kingBucket, f), w.row(w.rows, m.ownRow(kingBucket, f)), factorSum)
		}
	}
}

func (m *model) quantiseRest() {
	output := m.weights.output
	for unit, w := range m.weights.bias {
		m.quantisedBias[unit], m.outputScale[unit] = int16(math.Round(float64(w)*nnue.InputOne)), epsilon
		for i := unit; i < len(output); i += m.Hidden {
			m.outputScale[unit] = max(m.outputScale[unit], output[i], -output[i])
		}
		for i := unit; i < len(output); i += m.Hidden {
			m.scaledOutput[i] = output[i] / m.outputScale[unit]
		}
	}
}

// network returns the model as a fully quantised network.
func (m *model) network() *nnue.Network {
	w := nnue.NewWeights(m.inputs, m.Shape)
	copy(w.Bias, m.quantisedBias)
	for kingBucket := range m.KingBuckets {
		for _, f := range slices.Concat(m.occurring...) {
			copy(w.Row(kingBucket, f), m.quantisedRow(m.quantised, kingBucket, f))
		}
	}
	for i, weight := range m.weights.output {
		w.Output[i] = int16(min(max(math.Round(float64(weight)*nnue.OutputOne), -nnue.MaxOutputWeight), nnue.MaxOutputWeight))
	}
	for i, bias := range m.weights.outputBias {
		w.OutputBias[i] = int32(math.Round(float64(bias) * nnue.InputOne * nnue.OutputOne))
	}
	return nnue.New(w)
}
