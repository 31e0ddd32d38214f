// Package tune fits the parameters of the search to a game, by playing pairs of
// games between slightly different settings.
package tune

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"conjure/internal/base/durable"
	"conjure/internal/base/phrase"
	"conjure/internal/lab/match"
	"conjure/search/engine"
)

// saveInterval bounds the work that a kill loses.
const saveInterval = 5 * time.Second

// startFormat follows a tunable's name in the stored settings, and gives its start value and its step.
const startFormat = " from %d by %d"

var stateFormat = durable.Format{Name: "conjure tune", Version: 1}

// Job describes a run of tuning. If the games are limited only by nodes or depth, the same job always gives the same result.
type Job struct {
	match.Conditions

	// Engine plays both sides. It has been through [match.Complete].
	Engine        match.Engine
	Adjudications match.Adjudications
	// Tunables are what is tuned, with the values to begin from. To resume, [Run] replaces them with those that the
	// file began with, so that a release with other defaults or more tunables goes on to the same values.
	Tunables []engine.Tunable
	// Named says that the user has chosen the tunables by name, so a file that lacks any of them is refused.
	Named bool
	// Pairs is the number of trials, each of two games.
	Pairs int
	Seed  uint64
	// Rate is the share of a step by which a won game moves the values at first.
	Rate float64

	// Path is the file that keeps the results.
	Path   string
	Resume bool
	// Progress is called after each pair, on the goroutine that called Run.
	Progress func(pairs int, values []engine.Tunable)
}

// state is the file of a run. Values is only for people to read: a resumed run computes it from the other fields.
type state struct {
	Settings string         `json:"settings"`
	Values   map[string]int `json:"values"`
	// Results has a digit for each pair: the half points of its first side.
	Results string `json:"results"`
}

// run is a job under way.
type run struct {
	*Job
	*spsa
	file    *durable.State[state]
	results []byte
	// planned holds the sides of the trials that may begin, by their number modulo lag.
	planned [lag][2][]int
}

// Run plays the pairs that the job's file lacks, and returns the tuned values.
func Run(ctx context.Context, job *Job) (values []engine.Tunable, err error) {
	file, saved, err := durable.OpenState[state](job.Path, stateFormat)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Release()) }()
	if saved != nil {
		if err := job.adopt(saved); err != nil {
			return nil, err
		}
	}
	r := &run{Job: job, spsa: newSPSA(job.Tunables, job.Seed, job.Rate, job.Pairs), file: file}
	for trial := range lag {
		r.planned[trial] = r.contestants(trial)
	}
	if saved != nil {
		if err := r.replay(saved.Results); err != nil {
			return nil, err
		}
	}
	if err := job.newMatch(trial{sides: r.planned[0]}).Check(ctx); err != nil {
		return nil, err
	}
	err = errors.Join(r.play(ctx), r.save())
	return r.result(), err
}

// adopt takes the tunables from a saved run, with their order, start values and steps. It refuses a run with other settings.
func (job *Job) adopt(saved *state) error {
	if !job.Resume {
		return fmt.Errorf("%s exists; add --resume to go on with it", job.Path)
	}
	settings := match.WithPresentNames(saved.Settings)
	var stored []engine.Tunable
	for part := range strings.SplitSeq(settings, phrase.Separator) {
		for _, t := range job.Tunables {
			if _, err := fmt.Sscanf(part, t.Name+startFormat, &t.Value, &t.Step); err == nil && t.Step > 0 {
				stored = append(stored, t)
			}
		}
	}
	if len(stored) == len(job.Tunables) || len(stored) > 0 && !job.Named {
		job.Tunables = stored
	}
	if difference := phrase.Difference(settings, match.WithPresentNames(job.settings())); difference != "" {
		return fmt.Errorf("%s was made with other settings%s", job.Path, difference)
	}
	return nil
}

// replay brings the values to where the saved results had taken them.
func (r *run) replay(results string) error {
	for i, digit := range []byte(results) {
		if digit < '0' || digit > '4' || i >= r.Pairs {
			return fmt.Errorf("%s is damaged: result %d is not that of a pair", r.Path, i+1)
		}
		r.accept(int(digit - '0'))
	}
	return nil
}

// settings describes what must stay the same throughout a run.
func (job *Job) settings() string {
	m := match.Match{Conditions: job.Conditions, Engines: []match.Engine{job.Engine}, Openings: job.openings(), Adjudications: job.Adjudications}
	parts := []string{m.Settings(), m.Setup(), fmt.Sprint("games ", 2*job.Pairs), fmt.Sprint("rate ", job.Rate)}
	for _, t := range job.Tunables {
		parts = append(parts, t.Name+fmt.Sprintf(startFormat, t.Value, t.Step))
	}
	return strings.Join(parts, phrase.Separator)
}

// accept applies the next trial's result, and plans the trial that takes its slot.
func (r *run) accept(halfPoints int) {
	next := len(r.results) + lag
	r.results = append(r.results, '0'+byte(halfPoints))
	r.update(halfPoints - 2)
	r.planned[next%lag] = r.contestants(next)
}

func (r *run) save() error {
	s := state{Settings: r.settings(), Values: map[string]int{}, Results: string(r.results)}
	for _, t := range r.result() {
		s.Values[t.Name] = t.Value
	}
	return r.file.Save(&s)
}

// play keeps as many trials going as the conditions allow, and accepts their results in order.
func (r *run) play(ctx context.Context) error {
	var players sync.WaitGroup
	ctx, cancel := context.WithCancel(ctx)
	defer players.Wait()
	defer cancel()
	ended, early, book := make(chan trial, lag), map[int]int{}, r.openings()
	next, running, lastSave := len(r.results), 0, time.Now()
	for len(r.results) < r.Pairs {
		for ; running < r.Concurrency && next < min(len(r.results)+lag, r.Pairs); next, running = next+1, running+1 {
			t := trial{number: next, sides: r.planned[next%lag], opening: book.Opening(next)}
			players.Go(func() { ended <- r.Job.play(ctx, t) })
		}
		t := <-ended
		if t.err != nil {
			return t.err
		}
		running, early[t.number] = running-1, t.halfPoints
		for halfPoints, ok := early[len(r.results)]; ok; halfPoints, ok = early[len(r.results)] {
			delete(early, len(r.results))
			r.accept(halfPoints)
			r.Progress(len(r.results), r.result())
		}
		if time.Since(lastSave) >= saveInterval {
			if err := r.save(); err != nil {
				return err
			}
			lastSave = time.Now()
		}
	}
	return nil
}
