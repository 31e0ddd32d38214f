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

// saveInterval bounds the CPU time that goes uncounted if the process is killed.
const saveInterval = 10 * time.Second

var stateFormat = durable.Format{Name: "conjure learn", Version: 1}

// state is what a folder's JSON file holds.
type state struct {
	Variant string `json:"variant"`
	// Init is the digest of generation 0, or [traindata.NoNetwork].
	Init        string        `json:"init"`
	Generations []*Generation `json:"generations"`
}

// folder is an open learning folder. It is locked against other runs until it is closed.
type folder struct {
	state
	dir       string
	file      *durable.State[state]
	threads   int
	opened    time.Time
	accounted time.Duration // how much of this process's CPU time is already in the generations' Seconds
	saved     time.Time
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
	if f.file, f.accounted = file, f.cpuTime(); saved == nil || f.neverBegan(saved) {
		err = f.begin(job)
	} else {
		f.state, err = *saved, f.check(saved, job)
	}
	if err != nil {
		return nil, errors.Join(err, file.Release())
	}
	return f, nil
}

// begin sets up a folder that holds nothing but shards. It copies the initial network into it, since the original may change later.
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
		harmless := name == shardsName || strings.HasPrefix(name, ".") || strings.HasPrefix(name, stateName) || durable.IsTemporary(name)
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
	// The state is saved last, so that its presence shows that the rest is there.
	f.state = state{Variant: movegen.Definition(job.Rules), Init: digest}
	return f.save()
}

// neverBegan reports whether a saved state has no generation and its initial network is missing, so that there is nothing to resume.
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

// check refuses a saved state that belongs to another job, or is inconsistent.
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

// hasNetwork reports whether a generation has a network. Only generation 0 can be the handcrafted evaluation instead.
func (f *folder) hasNetwork(generation int) bool {
	return generation > 0 || f.Init != traindata.NoNetwork
}

// best returns the last generation that won its match, or 0.
func (f *folder) best() (number int) {
	for _, g := range f.Generations {
		if g.promoted() {
			number = g.Number
		}
	}
	return number
}

// publishBest copies the best network to best.nnue.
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

// cpuTime returns the CPU time of this process and its engines. On a system that does not report it, every thread counts as always busy.
func (f *folder) cpuTime() time.Duration {
	own, engines := match.CPUTimes()
	return cmp.Or(own+engines, time.Since(f.opened)*time.Duration(f.threads))
}

// spent returns the processor time that the folder has had in all runs.
func (f *folder) spent() time.Duration {
	total := f.cpuTime() - f.accounted
	for _, g := range f.Generations {
		total += time.Duration(g.Seconds * float64(time.Second))
	}
	return total
}

// save writes the state, after adding the CPU time since the last save to the latest generation.
func (f *folder) save() error {
	if cpuTime := f.cpuTime(); len(f.Generations) > 0 {
		f.Generations[len(f.Generations)-1].Seconds += (cpuTime - f.accounted).Seconds()
		f.accounted = cpuTime
	}
	f.saved = time.Now()
	return f.file.Save(&f.state)
}

// savePeriodically keeps the saved CPU time up to date. It ignores a failure, which the save at the end of the step will report.
func (f *folder) savePeriodically() {
	if time.Since(f.saved) >= saveInterval {
		_ = f.save()
	}
}
