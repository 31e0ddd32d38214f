//go:build (!amd64 && !arm64) || purego

package nnue

func kernels() []kernel { return []kernel{plainGo} }

func (kernel) advance(l *layer, next, base *level, weights []int16) int32 {
	return advanceGo(l, next, base, weights)
}
