//go:build !purego

package fit

import (
	"golang.org/x/sys/cpu"

	"conjure/eval/internal/nnue"
)

func gather(row, matrix []float32, chosen []nnue.Feature) {
	if cpu.X86.HasAVX2 {
		gatherAVX2(row, matrix, chosen)
	} else {
		gatherGo(row, matrix, chosen)
	}
}

func spread(row, matrix []float32, chosen []nnue.Feature) {
	if cpu.X86.HasAVX2 {
		spreadAVX2(row, matrix, chosen)
	} else {
		spreadGo(row, matrix, chosen)
	}
}

func activate(sums, weights []float32) float32 {
	if cpu.X86.HasAVX2 {
		return activateAVX2(sums, weights)
	}
	return activateGo(sums, weights)
}

func backpropagate(sums, weights, gradient []float32, slope float32) {
	if cpu.X86.HasAVX2 {
		backpropagateAVX2(sums, weights, gradient, slope)
	} else {
		backpropagateGo(sums, weights, gradient, slope)
	}
}

// The length of the first slice must be a positive multiple of nnue.HiddenStep.

//go:noescape
func gatherAVX2(row, matrix []float32, chosen []nnue.Feature)

//go:noescape
func spreadAVX2(row, matrix []float32, chosen []nnue.Feature)

//go:noescape
func activateAVX2(sums, weights []float32) float32

//go:noescape
func backpropagateAVX2(sums, weights, gradient []float32, slope float32)
