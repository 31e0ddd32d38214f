//go:build !amd64 || purego

package fit

import "conjure/eval/internal/nnue"

func gather(row, matrix []float32, chosen []nnue.Feature) { gatherGo(row, matrix, chosen) }

func spread(row, matrix []float32, chosen []nnue.Feature) { spreadGo(row, matrix, chosen) }

func activate(sums, weights []float32) float32 { return activateGo(sums, weights) }

func backpropagate(sums, weights, gradient []float32, slope float32) {
	backpropagateGo(sums, weights, gradient, slope)
}
