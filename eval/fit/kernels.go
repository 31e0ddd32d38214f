package fit

import (
	"math"

	"conjure/eval/internal/nnue"
)

// The kernels, unless the processor has faster ones. In each the first slice gives
// the length, and the others may be longer.
var (
	gather        = gatherGo
	accumulate    = accumulateGo
	spread        = spreadGo
	activate      = activateGo
	backpropagate = backpropagateGo
	drain         = drainGo
	adam          = adamGo
	quantiseSum   = quantiseSumGo
	// prefetch starts to load an example that will soon be needed.
	prefetch = func(example) {}
)

// gatherGo adds the chosen rows of a matrix to row.
func gatherGo(row, matrix []float32, chosen []nnue.Feature) {
	for _, f := range chosen {
		for i, value := range matrix[int(f)*len(row):][:len(row)] {
			row[i] += value
		}
	}
}

// accumulateGo sets each half of sums to the bias plus the rows of the features in its view.
func accumulateGo(sums, bias, rows []int16, views *[2]view, features []nnue.Feature) {
	for side, seen := range views {
		half := sums[side*len(bias):][:len(bias)]
		copy(half, bias)
		for _, f := range features {
			for i, weight := range rows[int(seen[f])*len(half):][:len(half)] {
				half[i] += weight
			}
		}
	}
}

// spreadGo adds each half of halves to the rows of the features in its view.
func spreadGo(halves, rows []int16, views *[2]view, features []nnue.Feature) {
	for side, seen := range views {
		half := halves[side*len(halves)/2:][:len(halves)/2]
		for _, f := range features {
			row := rows[int(seen[f])*len(half):][:len(half)]
			for i, value := range half {
				row[i] += value
			}
		}
	}
}

func clip(sum int16) float32 { return float32(min(max(sum, 0), nnue.InputOne)) / nnue.InputOne }

// activateGo returns the weighted total of the clipped and squared sums.
func activateGo(sums []int16, weights []float32) (total float32) {
	for i, weight := range weights[:len(sums)] {
		total += clip(sums[i]) * clip(sums[i]) * weight
	}
	return total
}

// backpropagateGo takes the slope of the loss by activate's total, and adds the gradient
// by its weights to byWeights. It sets bySums to the clipped sums times relative and
// grains, or to 0 where the clipping holds them.
func backpropagateGo(bySums, sums []int16, relative, byWeights []float32, slope, grains float32) {
	for i, sum := range sums[:len(bySums)] {
		byWeights[i] += clip(sum) * clip(sum) * slope
		if bySums[i] = 0; sum < nnue.InputOne {
			bySums[i] = int16(math.RoundToEven(float64(clip(sum) * grains * relative[i])))
		}
	}
}

// drainGo adds pending, times reach and a factor, to a gradient, and zeroes it.
func drainGo(gradient []float32, pending []int16, reach []float32, factor float32) {
	for i := range gradient {
		gradient[i], pending[i] = gradient[i]+float32(pending[i])*reach[i]*factor, 0
	}
}

// adamGo takes a step, and zeroes the gradient.
func adamGo(weights, mean, square, gradient []float32, s *step) {
	for i, g := range gradient[:len(weights)] {
		g = g*s.perSample + s.tiny
		mean[i] += s.meanGain * (g - mean[i])
		square[i] += s.squareGain * (g*g + s.tiny - square[i])
		moved := weights[i]*s.keep - s.stride*mean[i]/(float32(math.Sqrt(float64(square[i])))+s.epsilon)
		weights[i], gradient[i] = min(max(moved, s.least), s.most), 0
	}
}

// quantiseSumGo sets fixed to the sum of two rows, in the units of an accumulator.
func quantiseSumGo(fixed []int16, own, shared []float32) {
	for i := range fixed {
		fixed[i] = int16(math.RoundToEven(float64((own[i] + shared[i]) * nnue.InputOne)))
	}
}
