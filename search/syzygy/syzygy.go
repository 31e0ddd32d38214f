// Package syzygy reads Ronald de Man's endgame tables for orthodox chess, of up to seven men. A WDL table tells who wins, and
// a DTZ table in how many plies the winner can zero the halfmove clock.
//
// [Open] finds the tables, and each goroutine then reads them through a [Prober] of its own.
package syzygy

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// MaxMen is the size of the largest tables, counting kings and pawns.
const MaxMen = 7

// checksumBudget is how many bytes [Open] reads to compare files with their checksums. It takes about a tenth of a second.
const checksumBudget = 128 << 20

// Tables is a collection of table files. It is safe for concurrent use. A file is mapped into memory when it is first needed,
// and until the collection is garbage.
type Tables struct {
	// byMaterial has each file under its material and under that with the colours swapped.
	byMaterial [metrics]map[material]*file
	counts     [metrics]int
	maxMen     int

	faultLock sync.Mutex
	faults    []error
}

// Open finds the tables in some folders, which are separated as in the PATH variable. Of two files with one name the first
// counts. It is an error if a folder is missing, if there is no table at all, or if a file is short or damaged.
//
// Only the smallest files are read whole, up to 16 MiB each and 128 MiB in all. [Tables.TakeFaults] tells of what probes find in the
// others.
func Open(folders string) (*Tables, error) {
	t := &Tables{byMaterial: [metrics]map[material]*file{{}, {}}}
	var files []*file
	for _, folder := range filepath.SplitList(folders) {
		if folder == "" {
			continue
		}
		found, err := listFiles(folder)
		if err != nil {
			return nil, err
		}
		files = append(files, slices.DeleteFunc(found, func(f *file) bool { return !t.add(f) })...)
	}
	if t.counts[wdl] == 0 {
		return nil, fmt.Errorf("there is no Syzygy table, such as KQvK.rtbw, in %s", folders)
	}
	slices.SortStableFunc(files, func(a, b *file) int { return cmp.Compare(a.size, b.size) })
	var read int64
	for _, f := range files {
		read += f.size
		if err := f.check(read <= checksumBudget); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// listFiles returns the files in a folder that are named as tables are.
func listFiles(folder string) (files []*file, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		m, kind, ok := parseName(entry.Name())
		if !ok {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		info, err := os.Stat(path) // unlike the entry, this follows a link
		if err != nil {
			return nil, err
		}
		files = append(files, &file{path: path, size: info.Size(), material: m, metric: kind})
	}
	return files, nil
}

// add reports whether f is the first file of its kind.
func (t *Tables) add(f *file) bool {
	files := t.byMaterial[f.metric]
	if files[f.material] != nil {
		return false
	}
	files[f.material], files[f.material.swapped()] = f, f
	if t.counts[f.metric]++; f.metric == wdl {
		t.maxMen = max(t.maxMen, f.material.men())
	}
	return true
}

// MaxMen returns the number of men in the largest WDL table.
func (t *Tables) MaxMen() int { return t.maxMen }

// String says what was found, such as "35 WDL and 35 DTZ tables, of up to 4 men".
func (t *Tables) String() string {
	return fmt.Sprintf("%d WDL and %d DTZ tables, of up to %d men", t.counts[wdl], t.counts[dtz], t.maxMen)
}

// TakeFaults returns what probes have found wrong with files since the last call, or nil. Each such file is named once, and
// answers no further probe.
func (t *Tables) TakeFaults() error {
	t.faultLock.Lock()
	defer t.faultLock.Unlock()
	faults := t.faults
	t.faults = nil
	return errors.Join(faults...)
}

// giveUp takes a file out of use.
func (t *Tables) giveUp(f *file, fault error) {
	if !f.failed.Swap(true) {
		t.faultLock.Lock()
		defer t.faultLock.Unlock()
		t.faults = append(t.faults, fault)
	}
}
