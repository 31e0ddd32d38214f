package fit

import "conjure/eval/internal/nnue"

// tensor holds one value for each parameter of a model: a weight, a gradient or one of Adam's moments.
type tensor struct {
	all []float32
	// These are the parts of all. The feature transformer is factorised: a feature's row in the network is the sum of its
	// own row in the king bucket, a factor that all king buckets share if there are several, and a factor that its whole
	// plane shares. So a piece's value is learnt long before it has been seen on every square.
	rows, featureFactors, planeFactors, bias, output, outputBias []float32
}

func newTensor(features int, s *nnue.Shape) (t tensor) {
	factorRows := 0
	if s.KingBuckets > 1 {
		factorRows = features
	}
	t.all = make([]float32, (s.KingBuckets*features+factorRows+features/64+1+2*s.OutputBuckets)*s.Hidden+s.OutputBuckets)
	rest := t.all
	take := func(n int) (part []float32) { part, rest = rest[:n], rest[n:]; return part }
	t.rows, t.featureFactors, t.planeFactors = take(s.KingBuckets*features*s.Hidden), take(factorRows*s.Hidden), take(features/64*s.Hidden)
	t.bias, t.output, t.outputBias = take(s.Hidden), take(2*s.OutputBuckets*s.Hidden), take(s.OutputBuckets)
	return t
}

// inPlanes returns how many values, at the start of all, belong to features or their planes.
func (t *tensor) inPlanes() int { return len(t.rows) + len(t.featureFactors) + len(t.planeFactors) }

// row returns a row of one of t's parts.
func (t *tensor) row(part []float32, i int) []float32 { return part[i*len(t.bias):][:len(t.bias)] }

// bucket returns one output bucket of a part that is laid out like the output weights.
func (t *tensor) bucket(part []float32, i int) []float32 {
	return part[i*2*len(t.bias):][:2*len(t.bias)]
}
