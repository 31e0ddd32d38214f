package compare

import (
	"math/bits"
	"unsafe"

	"golang.org/x/sys/windows"
)

// pinToOneCore confines this process, and the children that it starts from now
// on, to the last core that it may use.
func pinToOneCore() (unpin func(), ok bool) {
	kernel, self := windows.NewLazySystemDLL("kernel32.dll"), uintptr(windows.CurrentProcess())
	set := func(cores uintptr) bool {
		succeeded, _, _ := kernel.NewProc("SetProcessAffinityMask").Call(self, cores)
		return succeeded != 0
	}
	var allowed, present uintptr
	succeeded, _, _ := kernel.NewProc("GetProcessAffinityMask").Call(self, uintptr(unsafe.Pointer(&allowed)), uintptr(unsafe.Pointer(&present)))
	if succeeded == 0 || allowed == 0 {
		return nil, false
	}
	return func() { set(allowed) }, set(1 << (bits.Len(uint(allowed)) - 1))
}
