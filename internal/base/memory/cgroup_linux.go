package memory

import (
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"
)

// hierarchy says where one version of control groups keeps its figures.
type hierarchy struct {
	// controller is its name in /proc/self/cgroup, and mount its folder.
	controller, mount string
	limit, usage      string
	// statPrefix selects the lines of memory.stat that count the groups below too.
	statPrefix string
}

var hierarchies = []hierarchy{
	{"", "sys/fs/cgroup", "memory.max", "memory.current", ""},
	{"memory", "sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_"},
}

// availableIn is [available] for a system with that root folder.
func availableIn(root fs.FS) uint64 {
	free := uint64(math.MaxUint64)
	if kibibytes, ok := readNumber(root, "proc/meminfo", "MemAvailable:"); ok {
		free = kibibytes << 10
	}
	for _, h := range hierarchies {
		// The limit of every ancestor group applies too. A container often sees only the root group, which is then its own.
		for group, more := h.ownGroup(root), true; more; group, more = path.Dir(group), group != "/" {
			free = min(free, h.freeIn(root, path.Join(h.mount, group)))
		}
	}
	return free
}

// ownGroup returns the path of the process's group, or of the root if it names none.
func (h hierarchy) ownGroup(root fs.FS) string {
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // without it, the root group is still tried
	for line := range strings.SplitSeq(string(groups), "\n") {
		if fields := strings.SplitN(line, ":", 3); len(fields) == 3 && slices.Contains(strings.Split(fields[1], ","), h.controller) {
			return path.Join("/", fields[2])
		}
	}
	return "/"
}

// freeIn returns a group's limit less what is in use. Cached files do not count, since the system gives them up.
func (h hierarchy) freeIn(root fs.FS, folder string) uint64 {
	limit, limited := readNumber(root, path.Join(folder, h.limit), "")
	if !limited {
		return math.MaxUint64
	}
	used, _ := readNumber(root, path.Join(folder, h.usage), "")
	for _, label := range []string{"active_file ", "inactive_file "} {
		cached, _ := readNumber(root, path.Join(folder, "memory.stat"), h.statPrefix+label)
		used -= min(cached, used)
	}
	return max(limit, used+1) - used // never 0, which stands for unknown
}

// readNumber returns the number that follows a label at the start of a line.
func readNumber(root fs.FS, file, label string) (n uint64, ok bool) {
	text, _ := fs.ReadFile(root, file) // a file that is missing has no number
	_, after, _ := strings.Cut("\n"+string(text), "\n"+label)
	_, err := fmt.Sscan(after, &n)
	return n, err == nil
}
