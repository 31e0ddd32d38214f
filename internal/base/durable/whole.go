package durable

import (
	"cmp"
	"fmt"
	"io"
	"os"
)

// scratchSuffix names a file while it is being written. The name is always the
// same, so that the next save clears away what a kill has left.
const scratchSuffix = ".conjure-tmp"

// Whole is the sole right to write a file that is saved all at once. At every
// moment the file is absent, as it was, or as it is meant to be.
type Whole struct {
	path string
	lock *lock
}

// Claim takes the right to write a path, whose file need not exist.
func Claim(path string) (*Whole, error) {
	l, err := lockName(path)
	if err != nil {
		return nil, err
	}
	return &Whole{path, l}, nil
}

// CheckNew returns the error that [Whole.Create] would find in the path now.
func (w *Whole) CheckNew() error {
	if exists(w.path) {
		return fmt.Errorf("%s exists; choose another name", w.path)
	}
	return nil
}

// Create saves the file, unless it exists.
func (w *Whole) Create(contents io.Reader) error {
	if err := w.CheckNew(); err != nil {
		return err
	}
	return save(w.path, contents)
}

// Replace saves the file, in place of any that exists.
func (w *Whole) Replace(contents io.Reader) error { return save(w.path, contents) }

// Release gives up the right.
func (w *Whole) Release() error { return w.lock.release() }

func save(path string, contents io.Reader) error {
	scratch := path + scratchSuffix
	_ = os.Remove(scratch) // if one is there and stays, the next call says so
	file, err := os.OpenFile(scratch, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		defer os.Remove(scratch)
		_, err = io.Copy(file, contents)
		if err = cmp.Or(err, file.Sync(), file.Close()); err == nil {
			err = os.Rename(scratch, path)
		}
	}
	if err != nil {
		return fmt.Errorf("%s is not saved: %w", path, err)
	}
	syncFolderOf(path)
	return nil
}
