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

// IsLitter reports whether a name is that of a lock or a half-written file, which a kill may leave and the next run clears.
func IsLitter(name string) bool {
	return strings.HasSuffix(name, scratchSuffix) || strings.HasSuffix(name, lockSuffix)
}

// Whole is the sole right to write a file that is saved all at once. At every
// moment the file is absent, as it was, or as it is meant to be. A file that is
// replaced keeps its mode and owner, and a symbolic link still leads to it.
type Whole struct {
	path   string // as the user gave it
	target string // the same, after any symbolic links
	lock   *lock
}

// Claim takes the right to write a path, whose file need not exist.
func Claim(path string) (*Whole, error) {
	target, err := followLinks(path)
	if err != nil {
		return nil, err
	}
	l, err := lockName(target)
	if err != nil {
		return nil, err
	}
	return &Whole{path, target, l}, nil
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

// CheckNew returns the error that [Whole.Create] would find in the path now.
func (w *Whole) CheckNew() error {
	if exists(w.target) {
		return fmt.Errorf("%s exists; choose another name", w.path)
	}
	return nil
}

// Create saves the file, unless it exists.
func (w *Whole) Create(contents io.Reader) error {
	if err := w.CheckNew(); err != nil {
		return err
	}
	return w.Replace(contents)
}

// Replace saves the file, in place of any that exists.
func (w *Whole) Replace(contents io.Reader) error { return w.ReplaceBy(copying(contents)) }

// ReplaceBy is [Whole.Replace] with what a function writes. If that fails, nothing changes.
func (w *Whole) ReplaceBy(write func(io.Writer) error) error { return save(w.target, w.target, write) }

// Release gives up the right.
func (w *Whole) Release() error { return w.lock.release() }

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

// createLike makes a new file, which at no moment is open to more people than its model.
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
