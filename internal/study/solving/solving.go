// Package solving runs the solver with its files: it keeps a checkpoint, joins
// shards, and writes a proof only once the checker has passed it.
package solving

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"conjure/board"
	"conjure/internal/base/durable"
	"conjure/internal/base/shard"
	"conjure/movegen"
	"conjure/search/proof"
	"conjure/search/proof/solve"
)

// ErrTimeLimit says that a job's time has run out before the solver has ended.
var ErrTimeLimit = errors.New("the time limit is reached")

// Job describes a run of the solver.
type Job struct {
	solve.Settings

	Rules movegen.Rules
	Roots []board.Position
	Shard shard.Shard
	// Time, unless it is 0, bounds the solving, but not the planning of shards or the checking.
	Time time.Duration
	// Merge holds the paths of proofs or checkpoints to build on.
	Merge []string

	// Output is the proof's path. Until it is written, a checkpoint beside it holds the work, from which Resume goes on.
	Output string
	Resume bool
	// Progress is called every second of planning and solving, and Checking as the proof is verified.
	Progress func(solve.Status)
	Checking func(done, total int)
}

// Result is a proof that has been verified and written.
type Result struct {
	*proof.Proof
	proof.Summary
	Bytes int
}

// CheckpointPath returns where the work is kept until there is a proof.
func (job *Job) CheckpointPath() string { return job.Output + ".checkpoint" }

// Run solves, and writes the proof. It overwrites no file but its own checkpoint.
func Run(ctx context.Context, job Job) (result Result, err error) {
	output, err := durable.Claim(job.Output)
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, output.Release()) }()
	if err := output.CheckNew(); err != nil {
		return result, err
	}
	checkpoint, err := durable.Claim(job.CheckpointPath())
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, checkpoint.Release()) }()

	solver, err := job.newSolver(ctx)
	if err != nil {
		return result, err
	}
	file, err := job.solve(ctx, solver, func() error { return checkpoint.Replace(bytes.NewReader(solver.Checkpoint())) })
	if err != nil {
		return result, err
	}
	if result, err = job.verify(ctx, file); err != nil {
		return result, err
	}
	if err := output.Create(bytes.NewReader(file)); err != nil {
		return result, err
	}
	return result, os.Remove(job.CheckpointPath())
}

func (job *Job) newSolver(ctx context.Context) (*solve.Solver, error) {
	_, err := os.Stat(job.CheckpointPath())
	resumes := err == nil
	if resumes && !job.Resume {
		return nil, fmt.Errorf("%s exists; add --resume to go on from it", job.CheckpointPath())
	} else if !resumes && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	solver, err := solve.New(job.Rules, job.Roots, job.Settings)
	if err != nil {
		return nil, err
	}
	if sharded := job.Shard != (shard.Shard{}); sharded || len(job.Merge) > 0 {
		var parts int
		job.watch(solver, func() { parts, err = solver.Plan(ctx) }, func(time.Time) {})
		if err != nil {
			return nil, err
		}
		if sharded && solver.Keep(job.Shard.Owns) == 0 {
			return nil, fmt.Errorf("shard %s has nothing to prove: the position splits into no more parts than %d", job.Shard, parts)
		}
	}
	for _, path := range job.Merge {
		if err := readWith(solver.Merge, path); err != nil {
			return nil, err
		}
	}
	if resumes {
		if err := readWith(solver.Resume, job.CheckpointPath()); err != nil {
			return nil, fmt.Errorf("cannot resume from %w\nchoose another --proof; --merge builds on a checkpoint of any position", err)
		}
	}
	return solver, nil
}

func readWith(read func(io.Reader) error, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := read(file); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// solve saves a checkpoint when the solver ends and, before that, as often as a fiftieth of the time allows.
func (job *Job) solve(ctx context.Context, solver *solve.Solver, save func() error) (file []byte, err error) {
	const leastInterval, shareOfTime = 10 * time.Second, 50
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	if job.Time > 0 {
		defer time.AfterFunc(job.Time, func() { fail(ErrTimeLimit) }).Stop()
	}
	due := time.Now().Add(leastInterval)
	job.watch(solver, func() { file, err = solver.Solve(ctx) }, func(now time.Time) {
		if now.After(due) {
			if err := save(); err != nil {
				fail(err)
			}
			due = time.Now().Add(max(leastInterval, shareOfTime*time.Since(now)))
		}
	})
	if errors.Is(err, solve.ErrNoWin) {
		return nil, err
	}
	job.Progress(solver.Status())
	return file, errors.Join(err, save())
}

// watch runs work to its end. Every second until then it reports the solver's progress, and calls tick.
func (job *Job) watch(solver *solve.Solver, work func(), tick func(now time.Time)) {
	ended, ticks := make(chan struct{}), time.NewTicker(time.Second)
	defer ticks.Stop()
	go func() {
		work()
		close(ended)
	}()
	for {
		select {
		case <-ended:
			return
		case now := <-ticks.C:
			job.Progress(solver.Status())
			tick(now)
		}
	}
}

func (job *Job) verify(ctx context.Context, file []byte) (result Result, err error) {
	if result.Proof, err = proof.Read(bytes.NewReader(file)); err != nil {
		return result, err
	}
	result.Bytes = len(file)
	result.Summary, err = result.Verify(ctx, job.Threads, func(done int) { job.Checking(done, result.Positions()) })
	return result, err
}
