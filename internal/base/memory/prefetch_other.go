//go:build (!amd64 && !arm64) || purego

package memory

import "unsafe"

func prefetch(unsafe.Pointer, uintptr) {}
