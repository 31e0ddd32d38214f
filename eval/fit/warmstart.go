package fit

import (
	"slices"

	"conjure/board"
	"conjure/eval"
	"conjure/eval/internal/nnue"
)

// warmStart gives the model the weights of a network that is no wider. Any new hidden units keep their random rows, with
// output weights so small that they hardly affect the score at first. Any new inputs get zero rows.
func (m *model) warmStart(old *nnue.Weights) {
	const newUnitScale = 0.02
	w := &m.weights
	for i, bias := range old.Bias {
		w.bias[i] = float32(bias) / nnue.InputOne
	}
	for plane := range m.occurring {
		for unit := range old.Hidden {
			m.factoriseRows(old, plane, unit)
		}
	}
	for i := range w.output {
		w.output[i] *= newUnitScale
	}
	for bucket := range m.OutputBuckets {
		from := int(old.OutputBucketOf[max(slices.Index(m.OutputBucketOf[:], uint8(bucket)), 0)])
		w.outputBias[bucket] = float32(old.OutputBias[from]) / (nnue.InputOne * nnue.OutputOne)
		for i, weight := range old.Output[from*2*old.Hidden:][:2*old.Hidden] {
			w.bucket(w.output, bucket)[i/old.Hidden*m.Hidden+i%old.Hidden] = float32(weight) / nnue.OutputOne
		}
	}
	m.quantise()
}

// factoriseRows splits one hidden unit's weights in a plane into the plane's factor, the features' factors and the
// remainders.
func (m *model) factoriseRows(old *nnue.Weights, plane, unit int) {
	w, features := &m.weights, m.occurring[plane]
	var planeFactor float32
	means := make([]float32, len(features))
	for kingBucket := range m.KingBuckets {
		from := m.kingAncestor(kingBucket, old)
		for i, f := range features {
			var weight float32
			if m.Mirrored && !old.Mirrored && old.Inputs.IsImage(f) {
				f = old.Inputs.Mirrored(f)
			}
			if int(f) < old.Inputs.Features() {
				weight = float32(old.Row(from, f)[unit]) / nnue.InputOne
			}
			w.row(w.rows, m.ownRow(kingBucket, features[i]))[unit] = weight
			means[i] += weight / float32(m.KingBuckets)
			planeFactor += weight / float32(m.KingBuckets*len(features))
		}
	}
	w.row(w.planeFactors, plane)[unit] = planeFactor
	for i, f := range features {
		factorSum := planeFactor
		if m.KingBuckets > 1 {
			factorSum, w.row(w.featureFactors, int(f))[unit] = means[i], means[i]-planeFactor
		}
		for kingBucket := range m.KingBuckets {
			w.row(w.rows, m.ownRow(kingBucket, f))[unit] -= factorSum
		}
	}
}

// kingAncestor returns the old king bucket of the first square that a king is seen on in a new one.
func (m *model) kingAncestor(kingBucket int, old *nnue.Weights) int {
	g := m.inputs.Rules().Geometry()
	for rest := g.Squares(); rest != 0; rest = rest.Rest() {
		if m.viewOf[0][board.White][rest.First()] == nnue.View(2*kingBucket) {
			return int(old.KingBucketOf[rest.First()])
		}
	}
	return 0
}

// weightsOf returns a network's weights or, for nil, empty weights of the smallest shape.
func weightsOf(network *eval.Network) *nnue.Weights {
	if network == nil {
		return &nnue.Weights{Shape: nnue.Plain(0)}
	}
	return nnue.Of(network).Weights()
}
