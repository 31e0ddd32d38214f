//go:build !purego

package nnue

const neon kernel = 8

// kernels returns those that this processor can run, the fastest first. Every arm64 processor has NEON.
func kernels() []kernel { return []kernel{neon, plainGo} }

func (k kernel) forward(l *transformer, next, base *accumulator, weights []int16) int32 {
	if k == neon {
		return forwardNEON(l, next, base, &weights[0])
	}
	return forwardGo(l, next, base, weights)
}

//go:noescape
func forwardNEON(l *transformer, next, base *accumulator, weights *int16) int32
