package fit

import "conjure/eval/internal/nnue"

// gatherGo adds the chosen rows of a matrix to row.
func gatherGo(row, matrix []float32, chosen []nnue.Feature) {
	for _, f := range chosen {
		for i, value := range matrix[int(f)*len(row):][:len(row)] {
			row[i] += value
		}
	}
}

// spreadGo adds row to the chosen rows of a matrix.
func spreadGo(row, matrix []float32, chosen []nnue.Feature) {
	for _, f := range chosen {
		target := matrix[int(f)*len(row):][:len(row)]
		for i, value := range row {
			target[i] += value
		}
	}
}

// activateGo returns the weighted total of the clipped and squared sums.
func activateGo(sums, weights []float32) (total float32) {
	for i, weight := range weights[:len(sums)] {
		clipped := min(max(sums[i], 0), 1)
		total += clipped * clipped * weight
	}
	return total
}

// backpropagateGo takes the slope of the loss by activate's total. It adds to
// the gradient of the weights, and replaces each sum by its own gradient.
func backpropagateGo(sums, weights, gradient []float32, slope float32) {
	for i, sum := range sums {
		clipped := min(max(sum, 0), 1)
		gradient[i] += clipped * clipped * slope
		if sums[i] = 0; sum < 1 {
			sums[i] = 2 * clipped * slope * weights[i]
		}
	}
}
