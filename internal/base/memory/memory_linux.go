package memory

import (
	"fmt"
	"math"
	"os"
	"path"
	"strings"
	"syscall"
)

// available returns the free bytes of the machine or of the process's control
// groups, whichever is least, or 0 if that is unknown.
func available() uint64 {
	free := uint64(math.MaxUint64)
	if kibibytes, ok := readNumber("/proc/meminfo", "MemAvailable:"); ok {
		free = kibibytes << 10
	}
	groups, _ := os.ReadFile("/proc/self/cgroup") // without it, the root group is still tried
	_, own, _ := strings.Cut(string(groups), "0::")
	own, _, _ = strings.Cut(own, "\n")
	for dir := path.Join("/", own); ; dir = path.Dir(dir) {
		group := path.Join("/sys/fs/cgroup", dir)
		if limit, ok := readNumber(group+"/memory.max", ""); ok {
			used, _ := readNumber(group+"/memory.stat", "anon ")
			free = min(free, max(limit, used+1<<20)-used)
		}
		if dir == "/" {
			break
		}
	}
	if limit, ok := readNumber("/sys/fs/cgroup/memory/memory.limit_in_bytes", ""); ok {
		free = min(free, limit)
	}
	return free
}

// readNumber returns the number that follows a label in a file.
func readNumber(file, label string) (n uint64, ok bool) {
	text, err := os.ReadFile(file)
	if err != nil {
		return 0, false
	}
	_, after, _ := strings.Cut(string(text), label)
	_, err = fmt.Sscan(after, &n)
	return n, err == nil
}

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
