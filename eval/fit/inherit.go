package fit

import (
	"slices"

	"conjure/eval"
	"conjure/eval/internal/nnue"
)

// inherit gives the model the weights of a network that is no wider. The further units keep
// their random rows, and have next to no say in the score until they have learnt. Further inputs have none.
func (m *model) inherit(old *nnue.Weights) {
	const newcomersSay = 0.02
	w := &m.weights
	for i, bias := range old.Bias {
		w.bias[i] = float32(bias) / nnue.InputOne
	}
	for plane := range m.occurring {
		for unit := range old.Hidden {
			m.inheritRows(old, plane, unit)
		}
	}
	for i := range w.output {
		w.output[i] *= newcomersSay
	}
	for bucket := range m.Buckets {
		from := ancestor(bucket, &m.BucketOf, &old.BucketOf)
		w.outputBias[bucket] = float32(old.OutputBias[from]) / (nnue.InputOne * nnue.OutputOne)
		for i, weight := range old.Output[from*2*old.Hidden:][:2*old.Hidden] {
			w.bucket(w.output, bucket)[i/old.Hidden*m.Hidden+i%old.Hidden] = float32(weight) / nnue.OutputOne
		}
	}
	m.quantise()
}

// inheritRows takes one unit's weights in a plane apart, into what the plane and the zones share and the rest.
func (m *model) inheritRows(old *nnue.Weights, plane, unit int) {
	w, features := &m.weights, m.occurring[plane]
	var shared float32
	means := make([]float32, len(features))
	for zone := range m.Zones {
		from := ancestor(zone, &m.ZoneOf, &old.ZoneOf)
		for i, f := range features {
			var weight float32
			if int(f) < old.Inputs.Features() {
				weight = float32(old.Row(from, f)[unit]) / nnue.InputOne
			}
			w.row(w.rows, m.ownRow(zone, f))[unit] = weight
			means[i] += weight / float32(m.Zones)
			shared += weight / float32(m.Zones*len(features))
		}
	}
	w.row(w.shared, plane)[unit] = shared
	for i, f := range features {
		inherited := shared
		if m.Zones > 1 {
			inherited, w.row(w.common, int(f))[unit] = means[i], means[i]-shared
		}
		for zone := range m.Zones {
			w.row(w.rows, m.ownRow(zone, f))[unit] -= inherited
		}
	}
}

// ancestor returns the old zone or bucket that had the first member of a new one.
func ancestor(number int, now, before *[64]uint8) int {
	return int(before[max(slices.Index(now[:], uint8(number)), 0)])
}

// weightsOf returns a network's weights or, for nil, none in the least shape.
func weightsOf(network *eval.Network) *nnue.Weights {
	if network == nil {
		return &nnue.Weights{Shape: nnue.Plain(0)}
	}
	return nnue.Of(network).Weights()
}
