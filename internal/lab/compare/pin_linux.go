package compare

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// pinToOneCore confines this process, and the children that it starts from now
// on, to the last core that it may use.
func pinToOneCore() (unpin func(), ok bool) {
	var allowed, last unix.CPUSet
	if unix.SchedGetaffinity(0, &allowed) != nil {
		return nil, false
	}
	for core, seen := 0, 0; seen < allowed.Count(); core++ {
		if allowed.IsSet(core) {
			seen++
			last.Zero()
			last.Set(core)
		}
	}
	return func() { setAffinity(&allowed) }, setAffinity(&last)
}

// setAffinity sets the cores of every thread, going round again for any that
// were born meanwhile.
func setAffinity(cores *unix.CPUSet) (ok bool) {
	done := map[int]bool{}
	for known := -1; known < len(done); {
		known = len(done)
		threads, err := os.ReadDir("/proc/self/task")
		if err != nil {
			return false
		}
		for _, thread := range threads {
			if id, err := strconv.Atoi(thread.Name()); err == nil && unix.SchedSetaffinity(id, cores) == nil {
				done[id] = true
			}
		}
	}
	return len(done) > 0
}
