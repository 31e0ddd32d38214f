package loop

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"conjure/internal/base/durable"
	"conjure/internal/base/phrase"
	"conjure/internal/lab/match"
	"conjure/internal/learn/traindata"
	"conjure/movegen"
)

// The names in a folder, beside those of the generations' files.
const (
	stateName  = "learn.json"
	bestName   = "best.nnue"
	shardsName = "shards"
)

// saveInterval bounds the processor time that a kill leaves uncounted.
const saveInterval = 10 * time.Second

var stateFormat = durable.Format{Name: "conjure learn", Version: 1}

// state is what a folder's JSON file holds.
type state struct {
	Variant string `json:"variant"`
	// Init is the digest of generation 0, or [traindata.NoNetwork].
	Init        string        `json:"init"`
	Generations []*Generation `json:"generations"`
}

// folder is the sole right to a folder of learning.
type folder struct {
	state
	dir     string
	file    *durable.State[state]
	threads int
	opened  time.Time
	booked  time.Duration // this process's work, as far as it is in the generations' seconds
	saved   time.Time
}

func openFolder(job *Job) (*folder, error) {
	if err := os.MkdirAll(job.Folder, 0o777); err != nil {
		return nil, err
	}
	f := &folder{dir: job.Folder, threads: job.Threads, opened: time.Now()}
	file, saved, err := durable.OpenState[state](f.path(stateName), stateFormat)
	if err != nil {
		return nil, err
	}
	if f.file, f.booked = file, f.work(); saved == nil || f.neverBegan(saved) {
		err = f.begin(job)
	} else {
		f.state, err = *saved, f.check(saved, job)
	}
	if err != nil {
		return nil, errors.Join(err, file.Release())
	}
	return f, nil
}

// begin takes over a folder that has nothing in it but shards. It keeps a copy of the first network, which may change elsewhere.
func (f *folder) begin(job *Job) error {
	n, digest, err := traindata.ChooseNetwork(job.Rules, job.Init)
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(f.dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := entry.Name()
		harmless := name == shardsName || strings.HasPrefix(name, ".") || strings.HasPrefix(name, stateName) || durable.IsLitter(name)
		if !harmless && (n == nil || !f.holds(name, n.File())) {
			return fmt.Errorf("%s has no %s, but holds %s; learning needs a folder of its own", f.dir, stateName, phrase.Quote(name))
		}
	}
	if n != nil {
		err = replace(f.fileOf(0, "nnue"), n.File())
	}
	if err = cmp.Or(err, os.MkdirAll(f.path(shardsName), 0o777)); err != nil {
		return err
	}
	// The state comes last, since it says that the rest is there.
	f.state = state{Variant: movegen.Definition(job.Rules), Init: digest}
	return f.save()
}

// neverBegan reports whether a state has neither a generation nor the network that it names, and so nothing to go on from.
func (f *folder) neverBegan(s *state) bool {
	_, err := os.Stat(f.fileOf(0, "nnue"))
	return len(s.Generations) == 0 && s.Init != traindata.NoNetwork && errors.Is(err, fs.ErrNotExist)
}

func (f *folder) holds(name string, contents []byte) bool {
	info, err := os.Stat(f.path(name))
	if err != nil || info.Size() != int64(len(contents)) {
		return false
	}
	found, err := os.ReadFile(f.path(name))
	return err == nil && bytes.Equal(found, contents)
}

// check refuses a state that is of another job, or that no run could have left.
func (f *folder) check(s *state, job *Job) error {
	if s.Variant != movegen.Definition(job.Rules) {
		return fmt.Errorf("%s is learning %s, not %s", f.dir, phrase.Quote(s.Variant), movegen.Definition(job.Rules))
	}
	if job.Init != "" {
		if _, digest, err := traindata.ChooseNetwork(job.Rules, job.Init); err != nil || digest != s.Init {
			return cmp.Or(err, fmt.Errorf("%s began with another network; leave out --init to go on with it", f.dir))
		}
	}
	for i, g := range s.Generations {
		if g == nil || g.Number != i+1 || g.Parent < 0 || g.Parent > i || g.Recipe.Check() != nil ||
			g.Gate != nil && g.Played == nil || g.Gate == nil && i+1 < len(s.Generations) {
			return fmt.Errorf("%s is damaged in generation %d", f.path(stateName), i+1)
		}
	}
	return nil
}

func (f *folder) close() error { return f.file.Release() }

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

// fileOf returns the path of a generation's file.
func (f *folder) fileOf(generation int, extension string) string {
	return f.path(fmt.Sprintf("generation-%03d.%s", generation, extension))
}

// hasNetwork reports whether a generation is more than the handcrafted evaluation.
func (f *folder) hasNetwork(generation int) bool {
	return generation > 0 || f.Init != traindata.NoNetwork
}

// best returns the last generation that won its match, or 0.
func (f *folder) best() (number int) {
	for _, g := range f.Generations {
		if g.won() {
			number = g.Number
		}
	}
	return number
}

// publishBest copies the best network to the name that users know.
func (f *folder) publishBest() error {
	if !f.hasNetwork(f.best()) {
		return nil
	}
	contents, err := os.ReadFile(f.fileOf(f.best(), "nnue"))
	if err != nil {
		return err
	}
	return replace(f.path(bestName), contents)
}

func replace(path string, contents []byte) error {
	file, err := durable.Claim(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Replace(bytes.NewReader(contents)), file.Release())
}

// work returns the processor time of this process and its engines. Where the
// system does not tell, every thread counts as busy.
func (f *folder) work() time.Duration {
	own, engines := match.CPUTimes()
	return cmp.Or(own+engines, time.Since(f.opened)*time.Duration(f.threads))
}

// spent returns the processor time that the folder has had in all runs.
func (f *folder) spent() time.Duration {
	total := f.work() - f.booked
	for _, g := range f.Generations {
		total += time.Duration(g.Seconds * float64(time.Second))
	}
	return total
}

// save writes the state, with the latest work booked to the last generation.
func (f *folder) save() error {
	if work := f.work(); len(f.Generations) > 0 {
		f.Generations[len(f.Generations)-1].Seconds += (work - f.booked).Seconds()
		f.booked = work
	}
	f.saved = time.Now()
	return f.file.Save(&f.state)
}

// saveNowAndThen keeps the count of time up to date. A failure will show at the end of the step.
func (f *folder) saveNowAndThen() {
	if time.Since(f.saved) >= saveInterval {
		_ = f.save()
	}
}
