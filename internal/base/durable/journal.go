package durable

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// syncInterval is how much work a power cut may cost a writer that never calls Sync.
const syncInterval = time.Second

// Journal is a file that only grows, by whole records. It may also be a pipe or
// a terminal, which is empty at the start and takes no lock.
type Journal struct {
	file       *os.File
	lock       *lock
	regular    bool
	soleWriter bool  // nobody else appends, so size is the file's
	size       int64 // in bytes
	synced     time.Time
}

// OpenJournal opens or creates a file for one writer. It changes no byte.
func OpenJournal(path string) (*Journal, error) { return openJournal(path, 0, exclusive) }

// OpenSharedJournal opens or creates a log to which several programs may append,
// unless a writer has it alone. flags are added to those of [os.OpenFile]. It refuses
// a file that is not text, such as training data or a network, which a log would spoil.
func OpenSharedJournal(path string, flags int) (*Journal, error) {
	if start := Beginning(path); bytes.HasPrefix(start, []byte(binaryMagic)) || bytes.IndexByte(start, 0) >= 0 {
		return nil, fmt.Errorf("%s holds something other than a log; choose another file", path)
	}
	return openJournal(path, flags, shared)
}

func openJournal(path string, flags int, mode sharing) (*Journal, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND|flags, 0o666)
	if err != nil {
		return nil, err
	}
	j := &Journal{file: file, synced: time.Now()}
	info, err := file.Stat()
	if j.regular = err == nil && info.Mode().IsRegular(); j.regular {
		if j.lock, err = lockContents(path, mode); err == nil {
			info, err = file.Stat() // the previous writer may have appended until we got the lock
		}
	}
	if err != nil {
		_, _ = file.Close(), j.lock.release() // nothing is written, and the error must unwrap to its cause
		return nil, err
	}
	if j.soleWriter = j.regular && mode == exclusive; j.soleWriter {
		j.size = info.Size()
		syncFolderOf(path)
	}
	return j, nil
}

// Path returns the path that the journal was opened by.
func (j *Journal) Path() string { return j.file.Name() }

// Size returns the number of bytes in a journal that has one writer.
func (j *Journal) Size() int64 { return j.size }

// Write appends a record. If that fails, the part that was written is removed, unless the journal is shared. A
// record survives a kill at once, and a power cut after [Journal.Sync].
func (j *Journal) Write(record []byte) (int, error) {
	n, err := j.file.Write(record)
	switch {
	case !j.soleWriter:
		return n, err
	case err != nil:
		return 0, errors.Join(err, os.Truncate(j.Path(), j.size))
	}
	if j.size += int64(n); time.Since(j.synced) >= syncInterval {
		err = j.Sync()
	}
	return n, err
}

// Sync returns when all records are on the disk.
func (j *Journal) Sync() error {
	if j.synced = time.Now(); !j.regular {
		return nil
	}
	return j.file.Sync()
}

// CutTail truncates the file at the offset where a partly written record begins. Unless the rest is all zeros, it is
// first copied to a new file beside this one. CutTail returns a message for the user, or "" if there was nothing to cut.
func (j *Journal) CutTail(offset int64) (notice string, err error) {
	if offset >= j.size {
		return "", nil
	}
	source, err := os.Open(j.Path())
	if err != nil {
		return "", err
	}
	defer source.Close()
	tail := io.NewSectionReader(source, offset, j.size-offset)
	notice = fmt.Sprintf("%s has a torn tail from byte %d. ", j.Path(), offset)
	if _, err := io.Copy(zerosOnly{}, tail); err == nil {
		notice += "It is all zeros, and is cut off."
	} else {
		kept := unusedName(j.Path() + ".torn")
		if err := save(kept, j.Path(), copying(io.NewSectionReader(source, offset, tail.Size()))); err != nil {
			return "", err
		}
		notice += "It is moved to " + kept + "."
	}
	// By its path, since Windows does not shorten a file that is open for appending.
	if err := os.Truncate(j.Path(), offset); err != nil {
		return "", err
	}
	j.size = offset
	return notice, j.Sync()
}

// Close ends the lock, once the records of a sole writer are on the disk.
func (j *Journal) Close() (err error) {
	if j.soleWriter {
		err = j.Sync()
	}
	return errors.Join(err, j.file.Close(), j.lock.release())
}

// zerosOnly is a writer that fails at any other byte.
type zerosOnly struct{}

func (zerosOnly) Write(data []byte) (int, error) {
	for i, b := range data {
		if b != 0 {
			return i, fs.ErrInvalid
		}
	}
	return len(data), nil
}

// unusedName returns path, or else path-2, path-3 and so on.
func unusedName(path string) string {
	name := path
	for n := 2; exists(name); n++ {
		name = fmt.Sprintf("%s-%d", path, n)
	}
	return name
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// syncFolderOf makes a file's name survive a power cut, on systems that can.
func syncFolderOf(path string) {
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = errors.Join(folder.Sync(), folder.Close())
	}
}
