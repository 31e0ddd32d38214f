//go:build (amd64 || arm64) && !purego

package memory

import "unsafe"

//go:noescape
func prefetch(start unsafe.Pointer, bytes uintptr)
