//go:build !purego

package nnue

import "golang.org/x/sys/cpu"

const (
	avx2   kernel = 16
	avx512 kernel = 32
)

// kernels returns those that this processor can run, the fastest first.
func kernels() (usable []kernel) {
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW {
		usable = append(usable, avx512)
	}
	if cpu.X86.HasAVX2 {
		usable = append(usable, avx2)
	}
	return append(usable, plainGo)
}

func (k kernel) advance(l *layer, c *Changes, sums, base, weights []int16) int32 {
	switch k {
	case avx512:
		return advanceAVX512(l, c, &sums[0], &base[0], &weights[0])
	case avx2:
		return advanceAVX2(l, c, &sums[0], &base[0], &weights[0])
	default:
		return advanceGo(l, c, sums, base, weights)
	}
}

//go:noescape
func advanceAVX2(l *layer, c *Changes, sums, base, weights *int16) int32

//go:noescape
func advanceAVX512(l *layer, c *Changes, sums, base, weights *int16) int32
