// Package durable writes files that must not be lost. A [Journal] grows record by record, and an [AtomicFile] is replaced in
// one step. Each has one writer at a time, survives a kill or a power cut, and never discards data that a user might want.
package durable

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"

	"github.com/gofrs/flock"
)

// ErrInUse says that a file has another writer.
var ErrInUse = errors.New("the file is in use by another run, or is given twice")

// lockSuffix is added to a path to name its lock file, where the file itself cannot be locked.
const lockSuffix = ".conjure-lock"

// lock keeps other writers away from a file. The operating system releases it when the process ends.
type lock struct {
	flock    *flock.Flock
	lockFile bool // a separate file is locked, and is removed on release
}

// sharing says whether several processes may hold a lock at once.
type sharing bool

const exclusive, shared sharing = false, true

// lockContents locks a file that exists. Locking the file itself also covers its links. Windows would then keep
// readers out too, so there a lock file is used.
func lockContents(path string, mode sharing) (*lock, error) {
	return take(path, runtime.GOOS == "windows", mode)
}

// lockName locks a path through a lock file, since its own file may not exist, or may be replaced.
func lockName(path string) (*lock, error) { return take(path, true, exclusive) }

func take(path string, lockFile bool, mode sharing) (*lock, error) {
	target := path
	if lockFile {
		target += lockSuffix
	}
	for {
		l := &lock{flock.New(target, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666)), lockFile}
		try := l.flock.TryLock
		if mode == shared {
			try = l.flock.TryRLock
		}
		locked, err := try()
		switch unopened, failed := errors.AsType[*fs.PathError](err); {
		case failed:
			return nil, fmt.Errorf("cannot write %s: %w", path, unopened.Err)
		case err != nil:
			return l, nil //nolint:nilerr // a file system without locks gets the benefit of the doubt
		case !locked:
			return nil, fmt.Errorf("%s: %w", path, ErrInUse)
		case l.isCurrent():
			return l, nil
		}
		if err := l.flock.Unlock(); err != nil {
			return nil, err
		}
	}
}

// isCurrent reports whether the locked file still has its name. The last holder
// may have removed it between our opening and our locking it.
func (l *lock) isCurrent() bool {
	held, heldErr := l.flock.Stat()
	named, err := os.Stat(l.flock.Path())
	return !errors.Is(err, fs.ErrNotExist) && (heldErr != nil || err != nil || os.SameFile(held, named))
}

// release ends the lock, which may be nil. A lock file is removed before unlocking, so that nobody else can have
// locked it. Windows cannot remove an open file, so there it is removed afterwards.
func (l *lock) release() error {
	switch {
	case l == nil:
		return nil
	case !l.lockFile:
	case runtime.GOOS == "windows":
		defer os.Remove(l.flock.Path())
	default:
		_ = os.Remove(l.flock.Path()) // one that stays does no harm
	}
	return l.flock.Unlock()
}
