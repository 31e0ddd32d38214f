//go:build (!amd64 && !arm64) || purego

package nnue

func kernels() []kernel { return []kernel{plainGo} }

func (kernel) advance(l *layer, c *Changes, sums, base, weights []int16) int32 {
	return advanceGo(l, c, sums, base, weights)
}
