package memory

import (
	"syscall"
	"unsafe"
)

// memoryStatus is the system's MEMORYSTATUSEX.
type memoryStatus struct {
	length, _ uint32
	_, free   uint64
	_         [5]uint64
}

// available returns the machine's free bytes, or 0 if that is unknown.
func available() uint64 {
	status := memoryStatus{length: uint32(unsafe.Sizeof(memoryStatus{}))}
	query := syscall.NewLazyDLL("kernel32.dll").NewProc("GlobalMemoryStatusEx")
	if ok, _, _ := query.Call(uintptr(unsafe.Pointer(&status))); ok == 0 {
		return 0
	}
	return status.free
}
