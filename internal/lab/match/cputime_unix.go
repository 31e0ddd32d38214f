//go:build unix

package match

import (
	"syscall"
	"time"
)

// CPUTimes returns the processor time of this process, and that of the engines
// that have ended. Both are 0 where the system does not tell.
func CPUTimes() (runner, engines time.Duration) {
	return cpuTime(syscall.RUSAGE_SELF), cpuTime(syscall.RUSAGE_CHILDREN)
}

func cpuTime(who int) time.Duration {
	var usage syscall.Rusage
	if syscall.Getrusage(who, &usage) != nil {
		return 0
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
