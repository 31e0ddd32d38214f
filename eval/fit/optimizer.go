package fit

import (
	"math"

	"conjure/eval/internal/nnue"
)

// optimizer is AdamW: Adam with decoupled weight decay.
type optimizer struct {
	mean, square tensor // the first and second moments of the gradient
}

const (
	meanDecay, squareDecay = 0.9, 0.999
	// epsilon also keeps the moments of unused weights out of the slow subnormal range.
	epsilon = 1e-9
	// maxWeight keeps the output weights within their fixed-point range, and an
	// accumulator well within 16 bits.
	maxWeight = float32(nnue.MaxOutputWeight) / nnue.OutputOne
)

// step holds the coefficients of one update. The constant ones are here for the vector kernel.
type step struct {
	perSample, stepSize, keep                        float32
	meanGain, squareGain, epsilon, tiny, most, least float32
}

// newStep returns update number n, from 1, for a batch of the given size.
func newStep(n, size int, rate, decay float64) step {
	unbias := math.Sqrt(1-math.Pow(squareDecay, float64(n))) / (1 - math.Pow(meanDecay, float64(n)))
	return step{
		perSample: 1 / float32(size), stepSize: float32(rate * unbias), keep: float32(1 - rate*decay),
		meanGain: 1 - meanDecay, squareGain: 1 - squareDecay, epsilon: epsilon, tiny: epsilon * epsilon, most: maxWeight, least: -maxWeight,
	}
}

// updatePlane takes a step in all the rows of a plane, and zeroes their gradients.
func (o *optimizer) updatePlane(m *model, workers []*worker, plane int, s step) {
	w, g := &m.weights, &workers[0].gradient
	for _, other := range workers[1:] {
		for kingBucket := range m.KingBuckets {
			first := m.ownRow(kingBucket, nnue.Feature(plane*64)) * m.Hidden
			moveSum(g.rows[first:][:64*m.Hidden], other.gradient.rows[first:])
		}
	}
	m.sumFactorGradients(g, plane)
	move := func(weights, mean, square, gradient []float32, row int) {
		adam(w.row(weights, row), w.row(mean, row), w.row(square, row), w.row(gradient, row), &s)
	}
	for _, f := range m.occurring[plane] {
		for kingBucket := range m.KingBuckets {
			move(w.rows, o.mean.rows, o.square.rows, g.rows, m.ownRow(kingBucket, f))
		}
		if m.KingBuckets > 1 {
			move(w.featureFactors, o.mean.featureFactors, o.square.featureFactors, g.featureFactors, int(f))
		}
	}
	s.keep = 1 // a plane's factor does not decay, so decay draws the other rows towards it
	move(w.planeFactors, o.mean.planeFactors, o.square.planeFactors, g.planeFactors, plane)
}

// sumFactorGradients adds the gradients of a plane's rows to those of their factors.
func (m *model) sumFactorGradients(g *tensor, plane int) {
	if m.KingBuckets == 1 {
		gather(g.row(g.planeFactors, plane), g.rows, m.occurring[plane])
		return
	}
	for _, f := range m.occurring[plane] {
		for kingBucket := range m.KingBuckets {
			gather(g.row(g.featureFactors, int(f)), g.row(g.rows, m.ownRow(kingBucket, f)), firstRow)
		}
	}
	gather(g.row(g.planeFactors, plane), g.featureFactors, m.occurring[plane])
}

// updateRest is updatePlane for the weights that are in no plane.
func (o *optimizer) updateRest(m *model, workers []*worker, s step) {
	first, total := m.weights.inPlanes(), workers[0].gradient.all
	for _, other := range workers[1:] {
		for i := first; i < len(total); i++ {
			total[i], other.gradient.all[i] = total[i]+other.gradient.all[i], 0
		}
	}
	s.keep = 1
	adamGo(m.weights.all[first:], o.mean.all[first:], o.square.all[first:], total[first:], &s)
}

var firstRow = []nnue.Feature{0}

// moveSum adds from to sum, and zeroes it.
func moveSum(sum, from []float32) {
	gather(sum, from, firstRow)
	clear(from[:len(sum)])
}
