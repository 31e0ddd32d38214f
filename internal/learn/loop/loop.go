// Package loop makes a network stronger, generation after generation: the best so
// far plays itself, a new one is trained on the games, and a match decides between them.
package loop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"conjure/internal/base/notice"
	"conjure/movegen"
	"conjure/search/syzygy"
)

// LeastGain is the Elo that a generation must gain to count as progress.
const LeastGain = 10

// Job describes a run of learning.
type Job struct {
	Recipe
	Rules  movegen.Rules
	Folder string
	// Init names the network that a new folder begins with: a path, [traindata.BuiltInNetwork],
	// [traindata.NoNetwork], or "" for the variant's own, if it has one.
	Init string
	// Tables, unless it is nil, serve self-play and training.
	Tables *syzygy.Tables
	// Seed, with a generation's number, chooses its games.
	Seed uint64

	// The run ends once the folder has had Budget of processor time, unless that is
	// zero, or Patience generations in a row have gained less than [LeastGain].
	Budget   time.Duration
	Patience int

	Threads int
	Notices notice.Sink
	// Progress follows a generation's steps, and Report is told of each finished generation, also those of earlier runs.
	Progress func(generation int, step string, done, total int)
	Report   func(*Generation)
}

// Outcome is how a run has ended.
type Outcome struct {
	// Reason says which part of the stopping rule was met.
	Reason string
	// Best is the path of the best network, or "" if none has beaten the handcrafted evaluation.
	Best  string
	Spent time.Duration
}

// run is a job under way.
type run struct {
	*Job
	*folder
}

// Run goes on from what the job's folder holds, until the stopping rule is met.
func Run(ctx context.Context, job Job) (outcome Outcome, err error) {
	f, err := openFolder(&job)
	if err != nil {
		return outcome, err
	}
	defer func() { err = errors.Join(err, f.close()) }()
	r := run{&job, f}
	best, err := r.network(r.best())
	if err = cmp.Or(err, job.checkFrom(best)); err != nil {
		return outcome, err
	}
	// Other machines play with the best network while a generation is under way, also the first.
	if err := r.publishBest(); err != nil {
		return outcome, err
	}
	for _, g := range r.Generations {
		if err := r.finish(ctx, g); err != nil {
			return outcome, err
		}
	}
	for r.reasonToStop() == "" {
		g := &Generation{Number: len(r.Generations) + 1, Parent: r.best(), Recipe: job.completed(len(r.Generations)+1, r.hasNetwork(0))}
		g.Seed = job.Seed + uint64(g.Number)<<32
		r.Generations = append(r.Generations, g)
		if err := r.finish(ctx, g); err != nil {
			return outcome, err
		}
	}
	outcome = Outcome{Reason: r.reasonToStop(), Spent: r.spent()}
	if r.hasNetwork(r.best()) {
		outcome.Best = r.path(bestName)
	}
	return outcome, nil
}

// finish takes a generation through the steps that it lacks.
func (r run) finish(ctx context.Context, g *Generation) error {
	if g.Gate == nil {
		for _, step := range []func(context.Context, *Generation) error{r.play, r.train, r.gate} {
			if err := errors.Join(step(ctx, g), r.save()); err != nil {
				return fmt.Errorf("generation %d: %w", g.Number, err)
			}
		}
		if err := r.publishBest(); err != nil {
			return err
		}
	}
	r.Report(g)
	return nil
}

func (r run) isOverBudget() bool { return r.Budget > 0 && r.spent() >= r.Budget }

// reasonToStop returns "" while the run should go on.
func (r run) reasonToStop() string {
	weak := 0
	for _, g := range r.Generations {
		if weak++; g.Gate.Elo >= LeastGain {
			weak = 0
		}
	}
	switch {
	case weak >= r.Patience && weak == 1:
		return fmt.Sprintf("the last generation gained under %d Elo", LeastGain)
	case weak >= r.Patience:
		return fmt.Sprintf("%d generations in a row gained under %d Elo", weak, LeastGain)
	case r.isOverBudget() && len(r.Generations) > 0:
		return "the core-hours are spent"
	default:
		return ""
	}
}
