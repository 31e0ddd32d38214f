package uciclient

import (
	"io"
	"os"
	"syscall"
	"unsafe"
)

// quietPipe uses a pipe without announcing its system calls to the runtime,
// which is safe because a pipe from [os.Pipe] never blocks: waiting is left to
// the poller. An announced call wakes the runtime's monitor thread for a burst
// of polling, on the cores that the engines need, for every line they write.
type quietPipe struct{ conn syscall.RawConn }

func quiet(pipe *os.File) io.ReadWriter {
	conn, err := pipe.SyscallConn()
	if err != nil {
		return pipe
	}
	return quietPipe{conn}
}

func (p quietPipe) Read(buffer []byte) (int, error) {
	n, err := transfer(p.conn.Read, syscall.SYS_READ, buffer)
	if n == 0 && err == nil && len(buffer) > 0 {
		err = io.EOF
	}
	return n, err
}

func (p quietPipe) Write(data []byte) (written int, err error) {
	for written < len(data) {
		n, err := transfer(p.conn.Write, syscall.SYS_WRITE, data[written:])
		if err != nil {
			return written, err
		}
		written += n
	}
	return written, nil
}

// transfer makes one read or write, as soon as the pipe is ready for it.
func transfer(whenReady func(func(fd uintptr) bool) error, call uintptr, data []byte) (int, error) {
	var (
		n     uintptr
		errno syscall.Errno
	)
	err := whenReady(func(fd uintptr) bool {
		for errno = syscall.EINTR; errno == syscall.EINTR; {
			n, _, errno = syscall.RawSyscall(call, fd, uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)))
		}
		return errno != syscall.EAGAIN
	})
	switch {
	case err != nil:
		return 0, err
	case errno != 0:
		return 0, errno
	default:
		return int(n), nil
	}
}
