package syzygy

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/edsrzf/mmap-go"

	"conjure/board"
)

// A file's size is a multiple of alignment, and a checksum.
const alignment, checksumSize = 64, 16

var (
	errShort      = errors.New("it is cut short")
	errUnreadable = errors.New("it can no longer be read")
)

// file is a table on disk.
type file struct {
	path     string
	size     int64
	material material
	metric   metric

	once    sync.Once
	mapped  mmap.MMap
	table   *table
	loadErr error
	// failed is set by the first fault.
	failed atomic.Bool
}

func (f *file) damaged(cause error) error {
	return fmt.Errorf("the Syzygy table %s is damaged: %w", f.path, cause)
}

// check returns an error if f has an impossible size. If f is small, thoroughly makes it test the contents too.
func (f *file) check(thoroughly bool) error {
	if f.size < alignment || f.size%alignment != checksumSize {
		return f.damaged(errShort)
	}
	if !thoroughly || f.size > maxChecksummed {
		return nil
	}
	return f.access(func() error {
		if !hasRightChecksum(f.mapped) {
			return errors.New("its checksum is wrong")
		}
		return nil
	})
}

// load maps the file and reads its header.
func (f *file) load() {
	f.loadErr = f.damaged(errUnreadable) // this stands if reading faults
	opened, err := os.Open(f.path)
	if err != nil {
		f.loadErr = err
		return
	}
	defer opened.Close()
	if f.mapped, err = mmap.Map(opened, mmap.RDONLY, 0); err != nil {
		f.loadErr = fmt.Errorf("mapping %s: %w", f.path, err)
		return
	}
	runtime.AddCleanup(f, func(m mmap.MMap) { _ = m.Unmap() }, f.mapped)
	if f.table, f.loadErr = parseTable(f.mapped, f.material, f.metric); f.loadErr != nil {
		f.loadErr = f.damaged(f.loadErr)
	}
}

// access loads the file and calls read. If the file has shrunk, or its disk is gone, reading the mapped memory faults. That
// becomes an error too.
func (f *file) access(read func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			if _, isFault := cause.(interface{ Addr() uintptr }); !isFault {
				panic(cause)
			}
			err = f.damaged(errUnreadable)
		}
	}()
	if f.once.Do(f.load); f.loadErr != nil {
		return f.loadErr
	}
	if err = read(); err != nil {
		return f.damaged(err)
	}
	return nil
}

// lookUp returns what the table of a metric stores for p. For a DTZ table that takes p's outcome. found is false if there is no
// sound file, and stored if the table has only the positions in which the other side is to move.
func (t *Tables) lookUp(kind metric, p *board.Position, outcome Outcome) (value int, stored, found bool) {
	m := materialOf(p)
	f := t.byMaterial[kind][m]
	if f == nil || f.failed.Load() {
		return 0, false, false
	}
	err := f.access(func() (err error) {
		value, stored, err = f.table.lookUp(p, m, outcome)
		return err
	})
	if err != nil {
		t.giveUp(f, err)
	}
	return value, stored, err == nil
}
