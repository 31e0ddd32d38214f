//go:build unix && !aix && !solaris

package match

import (
	"errors"
	"os"
	"syscall"
)

// lock claims a file until it is closed, and fails if another has claimed it.
// A file system without locks gets the benefit of the doubt.
func lock(file *os.File) error {
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); errors.Is(err, syscall.EWOULDBLOCK) {
		return err
	}
	return nil
}
