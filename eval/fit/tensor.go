package fit

import "conjure/eval/internal/nnue"

// tensor is one value for each parameter of a model: a weight, a gradient or a moment.
type tensor struct {
	all []float32
	// The parts of all. A feature's row in the network is the sum of its own in the zone; of
	// one that is common to the zones, if there are several; and of one that its plane shares.
	// So a piece's worth is learnt long before it has been seen on every square.
	rows, common, shared, bias, output, outputBias []float32
}

func newTensor(features int, s *nnue.Shape) (t tensor) {
	commonRows := 0
	if s.Zones > 1 {
		commonRows = features
	}
	t.all = make([]float32, (s.Zones*features+commonRows+features/64+1+2*s.Buckets)*s.Hidden+s.Buckets)
	rest := t.all
	take := func(n int) (part []float32) { part, rest = rest[:n], rest[n:]; return part }
	t.rows, t.common, t.shared = take(s.Zones*features*s.Hidden), take(commonRows*s.Hidden), take(features/64*s.Hidden)
	t.bias, t.output, t.outputBias = take(s.Hidden), take(2*s.Buckets*s.Hidden), take(s.Buckets)
	return t
}

// set copies another tensor. With one zone that may lack the last features, whose rows become zero.
func (t *tensor) set(from *tensor) {
	clear(t.all)
	copy(t.rows, from.rows)
	copy(t.common, from.common)
	copy(t.shared, from.shared)
	copy(t.all[t.inPlanes():], from.all[from.inPlanes():])
}

// inPlanes returns how many values, at the start of all, belong to features or their planes.
func (t *tensor) inPlanes() int { return len(t.rows) + len(t.common) + len(t.shared) }

// row returns a row of one of t's parts.
func (t *tensor) row(part []float32, i int) []float32 { return part[i*len(t.bias):][:len(t.bias)] }

// bucket returns one bucket's share of what is laid out like the output weights.
func (t *tensor) bucket(part []float32, i int) []float32 {
	return part[i*2*len(t.bias):][:2*len(t.bias)]
}
