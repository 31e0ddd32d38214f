package memory

import (
	"os"
	"syscall"
)

// available returns the free bytes of the machine or of the process's control groups, whichever is least.
func available() uint64 { return availableIn(os.DirFS("/")) }

// canMap tries the process's limits with a mapping that it never touches.
func canMap(bytes int, kind mapping) bool {
	access := syscall.PROT_NONE
	if kind == usable {
		access = syscall.PROT_READ | syscall.PROT_WRITE
	}
	region, err := syscall.Mmap(-1, 0, bytes, access, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	return err == nil && syscall.Munmap(region) == nil
}

func preferHugePages(region []byte) {
	_ = syscall.Madvise(region, syscall.MADV_HUGEPAGE) // only a hint
}
