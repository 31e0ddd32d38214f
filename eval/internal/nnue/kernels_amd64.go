//go:build !purego

package nnue

import "golang.org/x/sys/cpu"

func update(sums, base, rows []int16, added, removed []Feature) {
	if cpu.X86.HasAVX2 {
		updateAVX2(sums, base, rows, added, removed)
	} else {
		updateGo(sums, base, rows, added, removed)
	}
}

func weigh(sums, weights []int16) int32 {
	if cpu.X86.HasAVX2 {
		return weighAVX2(sums, weights)
	}
	return weighGo(sums, weights)
}

// The length of sums must be a positive multiple of 2*HiddenStep.

//go:noescape
func updateAVX2(sums, base, rows []int16, added, removed []Feature)

//go:noescape
func weighAVX2(sums, weights []int16) int32
