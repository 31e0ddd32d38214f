//go:build !purego

package nnue

import "golang.org/x/sys/cpu"

const (
	avx2   kernel = 16
	avx512 kernel = 32
)

// listingTables are the constants with which the AVX-512 kernel turns bits into features.
type listingTables struct { //nolint:unused // the kernel reads it
	// byteNumbers numbers the bytes of [Planes].
	byteNumbers [8 * maxPlanes]uint8
	// A lane of the next two stands for a bit of four bytes. spread is the shuffle that gives it the number of its byte, and
	// bitNumbers its number within that byte.
	spread, bitNumbers [32]uint16
}

var listing = func() (t listingTables) { //nolint:unused // the kernel reads it
	const zeroHighByte = 0x8000
	for i := range t.byteNumbers {
		t.byteNumbers[i] = uint8(i)
	}
	for lane := range uint16(len(t.spread)) {
		t.spread[lane], t.bitNumbers[lane] = zeroHighByte|lane/8, lane%8
	}
	return t
}()

// kernels returns those that this processor can run, the fastest first.
func kernels() []kernel {
	switch x86 := &cpu.X86; {
	case !x86.HasAVX2 || !x86.HasBMI1:
		return []kernel{plainGo}
	case !x86.HasAVX512F || !x86.HasAVX512BW || !x86.HasAVX512VBMI2:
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
