//go:build !amd64 || purego

package nnue

func update(sums, base, rows []int16, added, removed []Feature) {
	updateGo(sums, base, rows, added, removed)
}

func weigh(sums, weights []int16) int32 { return weighGo(sums, weights) }
