//go:build (!amd64 && !arm64) || purego

package nnue

func kernels() []kernel { return []kernel{plainGo} }

func (kernel) forward(l *transformer, next, base *accumulator, weights []int16) int32 {
	return forwardGo(l, next, base, weights)
}
