//go:build unix

package durable

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner gives a file another's group and owner, as far as the system lets this user.
func copyOwner(file *os.File, model fs.FileInfo) {
	if stat, ok := model.Sys().(*syscall.Stat_t); ok {
		_, _ = file.Chown(-1, int(stat.Gid)), file.Chown(int(stat.Uid), -1)
	}
}
