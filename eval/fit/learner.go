package fit

import "conjure/eval/internal/nnue"

// learner is one thread's share of a batch.
type learner struct {
	model    *model
	gradient tensor
	loss     float64
	// The sample in hand: the mover's half, then the opponent's.
	features [2][]nnue.Feature
	sums     []float32
}

func newLearner(m *model) *learner {
	return &learner{model: m, gradient: m.newTensor(), sums: make([]float32, 2*m.hidden)}
}

func (l *learner) half(i int) []float32 { return l.sums[i*l.model.hidden:][:l.model.hidden] }

// forward returns the model's output for a sample.
func (l *learner) forward(d *Data, s sample, mirror bool) float32 {
	m, views := l.model, l.model.views[0]
	if mirror && s.symmetric {
		views = m.views[1]
	}
	if s.black {
		views[0], views[1] = views[1], views[0]
	}
	for i, view := range views {
		l.features[i] = append(l.features[i][:0], d.featuresOf(s)...)
		seen := l.features[i]
		for j, f := range seen {
			seen[j] = view[f]
		}
		copy(l.half(i), m.weights.bias)
		gather(l.half(i), m.merged, seen)
	}
	return m.weights.outputBias[0] + activate(l.sums, m.weights.output)
}

// judge adds a sample's squared error to the loss, and returns the error's
// derivative by the output.
func (l *learner) judge(d *Data, s sample, mirror bool) float32 {
	expected := sigmoid(float64(l.forward(d, s, mirror)))
	miss := expected - float64(s.target)
	l.loss += miss * miss
	return float32(2 * miss * expected * (1 - expected))
}

// learn adds a sample to the loss and to the gradient, bar its shared rows.
func (l *learner) learn(d *Data, s sample, mirror bool) {
	slope, g := l.judge(d, s, mirror), &l.gradient
	g.outputBias[0] += slope
	backpropagate(l.sums, l.model.weights.output, g.output, slope)
	for i, seen := range l.features {
		spread(l.half(i), g.bias, []nnue.Feature{0})
		spread(l.half(i), g.rows, seen)
	}
}
