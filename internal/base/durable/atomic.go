package durable

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// scratchSuffix names a file while it is being written. The name is always the
// same, so that the next save clears away what a kill has left.
const scratchSuffix = ".conjure-tmp"

// IsTemporary reports whether a name is that of a lock file or a half-written file. A kill may leave these, and the next run removes them.
func IsTemporary(name string) bool {
	return strings.HasSuffix(name, scratchSuffix) || strings.HasSuffix(name, lockSuffix)
}

// AtomicFile is a locked path whose file is written in one step, so that no reader or crash ever sees it half
// written. A file that is replaced keeps its mode and owner, and a symbolic link still leads to it.
type AtomicFile struct {
	path   string // as the user gave it
	target string // the same, after any symbolic links
	lock   *lock
}

// Claim locks a path for writing. Its file need not exist.
func Claim(path string) (*AtomicFile, error) {
	target, err := followLinks(path)
	if err != nil {
		return nil, err
	}
	l, err := lockName(target)
	if err != nil {
		return nil, err
	}
	return &AtomicFile{path, target, l}, nil
}

// followLinks is [filepath.EvalSymlinks] for a file that may not exist yet.
func followLinks(path string) (string, error) {
	const mostLinks = 40 // as on Linux
	target := path
	for range mostLinks {
		next, err := os.Readlink(target)
		if err != nil {
			return target, nil //nolint:nilerr // it is no link, and any other fault shows when it is written
		}
		if !filepath.IsAbs(next) {
			folder, _ := filepath.Split(target) // Join would cancel a .. against a folder that is a link
			next = folder + next
		}
		target = next
	}
	return "", fmt.Errorf("cannot write %s: its symbolic links form a loop", path)
}

// CheckNew returns an error if the file exists, so that a caller can fail before doing long work.
func (f *AtomicFile) CheckNew() error {
	if exists(f.target) {
		return fmt.Errorf("%s exists; choose another name", f.path)
	}
	return nil
}

// Create saves the file, unless it exists.
func (f *AtomicFile) Create(contents io.Reader) error {
	if err := f.CheckNew(); err != nil {
		return err
	}
	return f.Replace(contents)
}

// Replace saves the file, in place of any that exists.
func (f *AtomicFile) Replace(contents io.Reader) error { return f.ReplaceBy(copying(contents)) }

// ReplaceBy is [AtomicFile.Replace] with what a function writes. If that fails, nothing changes.
func (f *AtomicFile) ReplaceBy(write func(io.Writer) error) error {
	return save(f.target, f.target, write)
}

// Release unlocks the file.
func (f *AtomicFile) Release() error { return f.lock.release() }

func copying(contents io.Reader) func(io.Writer) error {
	return func(out io.Writer) error {
		_, err := io.Copy(out, contents)
		return err
	}
}

// save writes a file with the mode and the owner of the one at model, if that exists.
func save(path, model string, write func(io.Writer) error) error {
	scratch := path + scratchSuffix
	_ = os.Remove(scratch) // if one is there and stays, the next call says so
	file, err := createLike(scratch, model)
	if err == nil {
		defer os.Remove(scratch)
		buffered := bufio.NewWriter(file)
		if err = cmp.Or(write(buffered), buffered.Flush(), file.Sync(), file.Close()); err == nil {
			err = os.Rename(scratch, path)
		}
	}
	if err != nil {
		return fmt.Errorf("%s is not saved: %w", path, err)
	}
	syncFolderOf(path)
	return nil
}

// createLike creates a file with the permissions and owner of model. At no moment is it open to more people than model is.
func createLike(path, model string) (*os.File, error) {
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	info, err := os.Stat(model)
	if err != nil {
		return os.OpenFile(path, flags, 0o666)
	}
	const ownersBits fs.FileMode = 0o700
	file, err := os.OpenFile(path, flags, info.Mode()&ownersBits)
	if err == nil {
		copyOwner(file, info)
		_ = file.Chmod(info.Mode().Perm()) // some file systems have no modes
	}
	return file, err
}
