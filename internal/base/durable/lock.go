// Package durable keeps files that must not be lost. A [Journal] grows record by
// record, and a [Whole] is replaced in one step. Either has one writer at a time,
// survives a kill or a power cut, and gives up no byte that a user might want.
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

// lockSuffix names the file that is locked in place of one that cannot be.
const lockSuffix = ".conjure-lock"

// lock keeps other writers from a file. The system ends it with the process.
type lock struct {
	flock   *flock.Flock
	standIn bool // the locked file is not the user's, and goes with the lock
}

// sharing tells whether a lock admits others of its kind.
type sharing bool

const exclusive, shared sharing = false, true

// lockContents locks a file that exists. Locking the file itself covers all its
// names, but on Windows would keep readers out too.
func lockContents(path string, mode sharing) (*lock, error) {
	return take(path, runtime.GOOS == "windows", mode)
}

// lockName locks a path whose file may come and go.
func lockName(path string) (*lock, error) { return take(path, true, exclusive) }

func take(path string, standIn bool, mode sharing) (*lock, error) {
	target := path
	if standIn {
		target += lockSuffix
	}
	for {
		l := &lock{flock.New(target, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666)), standIn}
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

// release ends the lock, which may be nil. A stand-in goes while nobody else can
// lock it: on Windows, which removes no open file, that is after the unlocking.
func (l *lock) release() error {
	switch {
	case l == nil:
		return nil
	case !l.standIn:
	case runtime.GOOS == "windows":
		defer os.Remove(l.flock.Path())
	default:
		_ = os.Remove(l.flock.Path()) // one that stays does no harm
	}
	return l.flock.Unlock()
}
