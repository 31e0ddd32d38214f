//go:build !cgo

package memory

// threadSpace returns the address space that Go's own threads take.
func threadSpace(threads int) Bytes { return Bytes(threads) * MiB / 16 }
