//go:build !purego

package nnue

import "golang.org/x/sys/cpu"

const (
	avx2   kernel = 16
	avx512 kernel = 32
)

// kernels returns those that this processor can run, the fastest first.
func kernels() []kernel {
	switch x86 := &cpu.X86; {
	case !x86.HasAVX2 || !x86.HasBMI1:
		return []kernel{plainGo}
	case !x86.HasAVX512F || !x86.HasAVX512BW:
		return []kernel{avx2, plainGo}
	default:
		return []kernel{avx512, avx2, plainGo}
	}
}

func (k kernel) forward(l *transformer, next, base *accumulator, weights []int16) int32 {
	switch k {
	case avx512:
		return forwardAVX512(l, next, base, &weights[0])
	case avx2:
		return forwardAVX2(l, next, base, &weights[0])
	default:
		return forwardGo(l, next, base, weights)
	}
}

//go:noescape
func forwardAVX2(l *transformer, next, base *accumulator, weights *int16) int32

//go:noescape
func forwardAVX512(l *transformer, next, base *accumulator, weights *int16) int32
