//go:build unix

package protocol

import (
	"os"

	"golang.org/x/sys/unix"
)

// errBrokenPipe is what a write returns once the reader has gone.
const errBrokenPipe = unix.EPIPE

// isAbandoned reports whether file is a pipe or a socket that nobody reads.
func isAbandoned(file *os.File) (abandoned bool) {
	raw, err := file.SyscallConn()
	if err != nil {
		return false
	}
	err = raw.Control(func(fd uintptr) {
		state := []unix.PollFd{{Fd: int32(fd), Events: unix.POLLOUT}}
		_, err := unix.Poll(state, 0)
		abandoned = err == nil && state[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0
	})
	return err == nil && abandoned
}
