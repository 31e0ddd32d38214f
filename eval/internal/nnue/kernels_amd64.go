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

func (k kernel) advance(l *layer, next, base *level, weights []int16) int32 {
	switch k {
	case avx512:
		return advanceAVX512(l, next, base, &weights[0])
	case avx2:
		return advanceAVX2(l, next, base, &weights[0])
	default:
		return advanceGo(l, next, base, weights)
	}
}

//go:noescape
func advanceAVX2(l *layer, next, base *level, weights *int16) int32

//go:noescape
func advanceAVX512(l *layer, next, base *level, weights *int16) int32
