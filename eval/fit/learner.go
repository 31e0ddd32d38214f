package fit

import (
	"math"

	"conjure/eval/internal/nnue"
)

// The rows' gradients are summed in 16 bits, which moves half the bytes that floats would.
// A typical slope is grainsPerSlope units, so rounding adds far less noise than sampling has.
const (
	grainsPerSlope = 32
	// steepest is more than any slope, and leastTypical lets even that be summed twice.
	steepest     = 0.3
	leastTypical = steepest * grainsPerSlope * 4 / math.MaxInt16
	// maxLessons is more than can be pending: each loads at least its two halves' grains.
	maxLessons = math.MaxInt16 / (2 * grainsPerSlope)
)

// learner is one thread's share of a batch.
type learner struct {
	model    *model
	gradient tensor
	// The totals of its share: the squared errors, and the sizes of the slopes.
	loss, steepness float64
	// typical is the least slope that is learnt as it is.
	typical float32

	// The example that was judged last, and its accumulator: the mover's half, then the opponent's.
	inHand lesson
	bucket int
	sums   []int16

	// Lessons wait until no more fit, so that judging and spreading need not share the cache.
	pending []lesson
	load    float32 // bounds the size of their sums
	bySums  []int16 // their gradients, each as long as sums, in grains times twice the unit's reach
	byRows  []int16 // the sums of those, laid out like the model's fixed rows; zero between uses

	_ [64]byte // keeps another learner off these cache lines
}

// lesson is an example that has been judged, and whose rows have yet to hear of it.
type lesson struct {
	features []nnue.Feature
	views    [2]view // the mover's, then the opponent's
}

func newLearner(m *model) *learner {
	return &learner{
		model: m, gradient: m.newTensor(), sums: make([]int16, 2*m.Hidden),
		pending: make([]lesson, 0, maxLessons), bySums: make([]int16, maxLessons*2*m.Hidden), byRows: make([]int16, len(m.fixed)),
	}
}

// begin starts a share.
func (l *learner) begin(typical float32) {
	l.loss, l.steepness, l.typical = 0, 0, max(typical, leastTypical)
}

// judge adds an example's squared error to the loss, and returns the error's
// derivative by the output.
func (l *learner) judge(e example, mirror bool) (slope float32) {
	m, w, viewpoints, mover := l.model, &l.model.weights, &l.model.viewpoints[0], e.mover()
	if mirror && e[0]&symmetric != 0 {
		viewpoints = &m.viewpoints[1]
	}
	own, other := &viewpoints[mover], &viewpoints[mover.Other()]
	l.inHand = lesson{e.features(), [2]view{own.views[own.zoneOf[e.king(mover)]], other.views[other.zoneOf[e.king(mover.Other())]]}}
	l.bucket = int(m.BucketOf[e.pieces()])
	accumulate(l.sums, m.fixedBias, m.fixed, &l.inHand.views, e.features())
	expected := sigmoid(float64(w.outputBias[l.bucket] + activate(l.sums, w.bucket(w.output, l.bucket))))
	miss := expected - float64(e.target())
	l.loss += miss * miss
	return float32(2 * miss * expected * (1 - expected))
}

// learn adds an example to the loss and, by the time of [learner.settle], to the gradient bar its shared rows.
//
// Most slopes are small, and hardly worth the work. One below typical is raised to that
// or dropped, by a luck from 0 to 1, which leaves the expected gradient as it is.
func (l *learner) learn(e example, mirror bool, luck float32) {
	slope := l.judge(e, mirror)
	size := max(slope, -slope)
	if l.steepness += float64(size); size <= luck*l.typical {
		return
	}
	slope *= max(l.typical/size, 1)
	grains := slope / l.typical * grainsPerSlope
	load := 2 * (max(grains, -grains) + 1) // a row can get both halves, and rounding adds to each
	if l.load+load > math.MaxInt16 {
		l.settle()
	}
	g := &l.gradient
	g.outputBias[l.bucket] += slope
	backpropagate(l.lessonGradient(len(l.pending)), l.sums, g.bucket(l.model.relative, l.bucket), g.bucket(g.output, l.bucket), slope, grains)
	l.pending, l.load = append(l.pending, l.inHand), l.load+load
}

func (l *learner) lessonGradient(i int) []int16 { return l.bySums[i*len(l.sums):][:len(l.sums)] }

// settle moves the pending lessons into the gradient.
func (l *learner) settle() {
	if len(l.pending) == 0 {
		return
	}
	m, g, unit := l.model, &l.gradient, 2*l.typical/grainsPerSlope
	for i := range l.pending {
		spread(l.lessonGradient(i), l.byRows, &biasViews, biasViews[0])
	}
	drain(g.bias, l.byRows, m.reach, unit)
	for i := range l.pending {
		spread(l.lessonGradient(i), l.byRows, &l.pending[i].views, l.pending[i].features)
	}
	for zone := range m.Zones {
		for _, plane := range m.occurring {
			for _, f := range plane {
				drain(g.row(g.rows, m.ownRow(zone, f)), m.fixedRow(l.byRows, zone, f), m.reach, unit)
			}
		}
	}
	l.pending, l.load = l.pending[:0], 0
}

// biasViews sends both halves to the first row, as they both go to the bias.
var biasViews = [2]view{{0}, {0}}
