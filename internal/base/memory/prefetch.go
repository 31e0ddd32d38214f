package memory

import "unsafe"

// CacheLine is the bytes that most processors load at once.
const CacheLine = 64

// Prefetch starts to load a value into the cache, and does not wait for it. It does nothing on some processors.
func Prefetch[T any](value *T) { prefetch(unsafe.Pointer(value), unsafe.Sizeof(*value)) }
