//go:build !purego

package fit

import (
	"golang.org/x/sys/cpu"

	"conjure/eval/internal/nnue"
)

// inputOne is for the assembly, which sees only the constants of its own package.
const inputOne = nnue.InputOne //nolint:unused // the linter does not read assembly

func init() {
	if cpu.X86.HasAVX2 {
		gather = gatherAVX2
		accumulate = accumulateAVX2
		spread = spreadAVX2
		activate = activateAVX2
		backpropagate = backpropagateAVX2
		drain = drainAVX2
		adam = adamAVX2
		quantiseSum = quantiseSumAVX2
		prefetch = prefetchLines
	}
}

// A row's length must be a positive multiple of nnue.HiddenStep.

//go:noescape
func gatherAVX2(row, matrix []float32, chosen []nnue.Feature)

//go:noescape
func accumulateAVX2(sums, bias, rows []int16, views *[2]view, features []nnue.Feature)

//go:noescape
func spreadAVX2(halves, rows []int16, views *[2]view, features []nnue.Feature)

//go:noescape
func activateAVX2(sums []int16, weights []float32) float32

//go:noescape
func backpropagateAVX2(bySums, sums []int16, relative, byWeights []float32, slope, grains float32)

//go:noescape
func drainAVX2(gradient []float32, pending []int16, reach []float32, factor float32)

//go:noescape
func adamAVX2(weights, mean, square, gradient []float32, s *step)

//go:noescape
func quantiseSumAVX2(fixed []int16, own, shared []float32)

//go:noescape
func prefetchLines(e example)
