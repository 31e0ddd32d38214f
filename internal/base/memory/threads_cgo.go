//go:build cgo

package memory

import "runtime"

// threadSpace returns the address space that the C library may set aside for
// threads: a stack for each, and a heap for each up to eight for a core.
func threadSpace(threads int) Bytes {
	return Bytes(threads)*8*MiB + Bytes(min(threads, 8*runtime.NumCPU()))*64*MiB
}
