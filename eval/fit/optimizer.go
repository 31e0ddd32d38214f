package fit

import (
	"math"

	"conjure/eval/internal/nnue"
)

// optimizer is Adam with decoupled weight decay.
type optimizer struct {
	mean, square tensor // running averages of the gradient
}

const (
	meanDecay, squareDecay = 0.9, 0.999
	// epsilon also keeps the averages of unused weights out of the slow subnormal range.
	epsilon = 1e-9
	// maxWeight keeps the output weights within their fixed-point range, and an
	// accumulator well within 16 bits.
	maxWeight = float32(nnue.MaxOutputWeight) / nnue.OutputOne
)

// step makes update number n, from 1, with the gradient of a batch of the
// given size, and zeroes the gradient.
func (o *optimizer) step(weights, gradient *tensor, n, size int, rate, decay float64) {
	unbias := math.Sqrt(1-math.Pow(squareDecay, float64(n))) / (1 - math.Pow(meanDecay, float64(n)))
	stride, perSample := float32(rate*unbias), 1/float32(size)
	// Only the rows decay, which draws each towards its plane's shared row.
	keep := float32(1 - rate*decay)
	w, mean, square := weights.all, o.mean.all[:len(weights.all)], o.square.all[:len(weights.all)]
	for i, g := range gradient.all[:len(w)] {
		if i == len(weights.rows) {
			keep = 1
		}
		g = g*perSample + epsilon*epsilon
		mean[i] += (1 - meanDecay) * (g - mean[i])
		square[i] += (1 - squareDecay) * (g*g + epsilon*epsilon - square[i])
		w[i] = w[i]*keep - stride*mean[i]/float32(math.Sqrt(float64(square[i]))+epsilon)
		if w[i] > maxWeight {
			w[i] = maxWeight
		} else if w[i] < -maxWeight {
			w[i] = -maxWeight
		}
	}
	clear(gradient.all)
}
