//go:build !unix

package wire

import (
	"io"
	"os"
	"syscall"
)

// errBrokenPipe is what a write returns once the reader has gone: on Windows,
// ERROR_NO_DATA.
const errBrokenPipe = syscall.Errno(232)

// isAbandoned cannot tell on this system, so the next write has to find out.
func isAbandoned(*os.File) bool { return false }

// interruptible leaves it to Close to end a Read, as it does for a pipe.
func interruptible(in io.ReadCloser) io.ReadCloser { return in }
