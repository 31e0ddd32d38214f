//go:build !purego

package nnue

const neon kernel = 8

// kernels returns those that this processor can run, the fastest first. Every arm64 processor has NEON.
func kernels() []kernel { return []kernel{neon, plainGo} }

func (k kernel) advance(l *layer, c *Changes, sums, base, weights []int16) int32 {
	if k == neon {
		return advanceNEON(l, c, &sums[0], &base[0], &weights[0])
	}
	return advanceGo(l, c, sums, base, weights)
}

//go:noescape
func advanceNEON(l *layer, c *Changes, sums, base, weights *int16) int32
