package fit

import (
	"slices"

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
		from := ancestor(bucket, &m.OutputBucketOf, &old.OutputBucketOf)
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
		from := ancestor(kingBucket, &m.KingBucketOf, &old.KingBucketOf)
		for i, f := range features {
			var weight float32
			if int(f) < old.Inputs.Features() {
				weight = float32(old.Row(from, f)[unit]) / nnue.InputOne
			}
			w.row(w.rows, m.ownRow(kingBucket, f))[unit] = weight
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

// ancestor returns the old bucket that held the first square, or the first number of pieces, of a new bucket.
func ancestor(number int, now, before *[64]uint8) int {
	return int(before[max(slices.Index(now[:], uint8(number)), 0)])
}

// weightsOf returns a network's weights or, for nil, empty weights of the smallest shape.
func weightsOf(network *eval.Network) *nnue.Weights {
	if network == nil {
		return &nnue.Weights{Shape: nnue.Plain(0)}
	}
	return nnue.Of(network).Weights()
}
