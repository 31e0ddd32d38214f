//go:build unix

package wire

import (
	"io"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// errBrokenPipe is what a write returns once the reader has gone.
const errBrokenPipe = unix.EPIPE

// closingInterval is how often a waiting read looks whether its file has been closed.
const closingInterval = 50 * time.Millisecond

// poll waits up to a timeout for events on a file, and returns those that have happened.
func poll(file *os.File, events int16, timeout time.Duration) (happened int16, err error) {
	raw, err := file.SyscallConn()
	if err != nil {
		return 0, err
	}
	err = raw.Control(func(fd uintptr) {
		state := []unix.PollFd{{Fd: int32(fd), Events: events}}
		if _, err := unix.Poll(state, int(timeout.Milliseconds())); err == nil { // it fails if a signal interrupts it
			happened = state[0].Revents
		}
	})
	return happened, err
}

// isAbandoned reports whether file is a pipe or a socket that nobody reads.
func isAbandoned(file *os.File) bool {
	happened, _ := poll(file, unix.POLLOUT, 0) // a closed file shows in the next write
	return happened&(unix.POLLERR|unix.POLLHUP) != 0
}

// interruptible returns a reader whose Close ends a waiting Read. A file in blocking mode, such as standard input, does not
// do that by itself.
func interruptible(in io.ReadCloser) io.ReadCloser {
	if file, ok := in.(*os.File); ok {
		return polledFile{file}
	}
	return in
}

// polledFile reads only when that will not block.
type polledFile struct{ *os.File }

// Read implements [io.Reader].
func (f polledFile) Read(p []byte) (int, error) {
	for {
		if happened, err := poll(f.File, unix.POLLIN, closingInterval); happened != 0 || err != nil {
			return f.File.Read(p)
		}
	}
}
