//go:build !purego

package nnue

const neon kernel = 8

// kernels returns those that this processor can run, the fastest first. Every arm64 processor has NEON.
func kernels() []kernel { return []kernel{neon, plainGo} }

func (k kernel) advance(l *layer, next, base *level, weights []int16) int32 {
	if k == neon {
		return advanceNEON(l, next, base, &weights[0])
	}
	return advanceGo(l, next, base, weights)
}

//go:noescape
func advanceNEON(l *layer, next, base *level, weights *int16) int32
