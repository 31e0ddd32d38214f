package fit

import (
	"math"
	"math/rand/v2"
	"slices"

	"conjure/board"
	"conjure/eval/internal/nnue"
	"conjure/movegen"
)

// view maps White's features to the fixed rows of one half of an accumulator.
type view []nnue.Feature

// viewpoint is how one side sees a board that is plain or mirrored.
type viewpoint struct {
	zoneOf nnue.ZoneMap
	views  [nnue.MaxZones]view
}

// model is a network in floating point.
type model struct {
	nnue.Shape
	rules    movegen.Rules
	features int
	weights  tensor

	// occurring holds the features of each plane that a position can have.
	occurring [][]nnue.Feature
	// fixed holds the whole row of each of those in each zone, in the units of an accumulator.
	// Judging by these halves the work, and lets the training make up for the rounding.
	fixed, fixedBias []int16
	// viewpoints holds those of White and Black, plain and then mirrored.
	viewpoints [2][2]viewpoint
	// reach holds the greatest size of each hidden unit's output weights, and relative
	// those weights divided by it. They fit the units' gradients into 16 bits.
	reach, relative []float32
	// inherited is room for one row in each plane.
	inherited []float32
}

func newModel(rules movegen.Rules, shape nnue.Shape, random *rand.Rand) *model {
	in := nnue.NewInputs(rules)
	m := &model{Shape: shape, rules: rules, features: in.Features(), occurring: make([][]nnue.Feature, in.Features()/64)}
	m.weights = m.newTensor()
	w := &m.weights
	m.fixedBias, m.reach = make([]int16, m.Hidden), make([]float32, m.Hidden)
	m.relative, m.inherited = make([]float32, len(w.output)), make([]float32, len(w.shared))
	m.arrangeRows(in)

	scatter := func(weights []float32, mean, deviation float64) {
		for i := range weights {
			weights[i] = float32(mean + deviation*random.NormFloat64())
		}
	}
	// The zones and the buckets begin alike.
	if m.Zones == 1 {
		scatter(w.rows, 0, 0.015)
	}
	scatter(w.common, 0, 0.015)
	scatter(w.shared, 0, 0.01)
	scatter(w.bias, 0.3, 0.05)
	scatter(w.bucket(w.output, 0), 0, 0.1)
	for bucket := range m.Buckets {
		copy(w.bucket(w.output, bucket), w.output)
	}
	m.quantise()
	return m
}

// arrangeRows lays out the fixed rows. Those for squares that the board lacks would leave parts of the cache unused.
func (m *model) arrangeRows(in nnue.Inputs) {
	rowOf, rows := make(view, m.features), nnue.Feature(0)
	for f := range nnue.Feature(m.features) {
		if in.Occurs(f) {
			m.occurring[f/64] = append(m.occurring[f/64], f)
			rowOf[f], rows = rows, rows+1
		}
	}
	m.fixed = make([]int16, m.Zones*int(rows)*m.Hidden)
	for mirror := range m.viewpoints {
		white, black := &m.viewpoints[mirror][board.White], &m.viewpoints[mirror][board.Black]
		white.zoneOf = m.ZonesSeenBy(m.rules.Geometry(), board.White, mirror == 1)
		black.zoneOf = m.ZonesSeenBy(m.rules.Geometry(), board.Black, mirror == 1)
		for f := range nnue.Feature(m.features) {
			if mirror == 1 {
				f = in.Mirrored(f)
			}
			for zone := range nnue.Feature(m.Zones) {
				white.views[zone] = append(white.views[zone], zone*rows+rowOf[f])
				black.views[zone] = append(black.views[zone], zone*rows+rowOf[in.Opposite(f)])
			}
		}
	}
}

func (m *model) newTensor() tensor { return newTensor(m.features, &m.Shape) }

// ownRow returns the number of a feature's own row in a zone.
func (m *model) ownRow(zone int, f nnue.Feature) int { return zone*m.features + int(f) }

// fixedRow returns a feature's row in a matrix that is laid out like fixed.
func (m *model) fixedRow(matrix []int16, zone int, f nnue.Feature) []int16 {
	return matrix[int(m.viewpoints[0][board.White].views[zone][f])*m.Hidden:][:m.Hidden]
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
		inherited := w.row(w.shared, plane)
		if m.Zones > 1 {
			inherited = append(w.row(m.inherited, plane)[:0], inherited...)
			gather(inherited, w.row(w.common, int(f)), firstRow)
		}
		for zone := range m.Zones {
			quantiseSum(m.fixedRow(m.fixed, zone, f), w.row(w.rows, m.ownRow(zone, f)), inherited)
		}
	}
}

func (m *model) quantiseRest() {
	output := m.weights.output
	for unit, w := range m.weights.bias {
		m.fixedBias[unit], m.reach[unit] = int16(math.Round(float64(w)*nnue.InputOne)), epsilon
		for i := unit; i < len(output); i += m.Hidden {
			m.reach[unit] = max(m.reach[unit], output[i], -output[i])
		}
		for i := unit; i < len(output); i += m.Hidden {
			m.relative[i] = output[i] / m.reach[unit]
		}
	}
}

// network returns the model all in fixed point.
func (m *model) network() *nnue.Network {
	w := nnue.NewWeights(nnue.NewInputs(m.rules), m.Shape)
	copy(w.Bias, m.fixedBias)
	for zone := range m.Zones {
		for _, f := range slices.Concat(m.occurring...) {
			copy(w.Row(zone, f), m.fixedRow(m.fixed, zone, f))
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
