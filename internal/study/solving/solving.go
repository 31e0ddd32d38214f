// Package solving runs the solver with its files: it keeps a checkpoint, joins
// shards, and writes a proof only once the checker has passed it.
package solving

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"conjure/board"
	"conjure/internal/base/durable"
	"conjure/internal/base/parallel"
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
	Shard parallel.Shard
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

// Run solves, and writes the proof. It overwrites no file but its own checkpoint.
func Run(ctx context.Context, job Job) (result Result, err error) {
	err = durable.Compute(job.Output, job.Resume, func(checkpoint *durable.Checkpoint) ([]byte, error) {
		solver, err := job.newSolver(ctx, checkpoint)
		if err != nil {
			return nil, err
		}
		file, err := job.solve(ctx, solver, func() error { return checkpoint.Save(solver.Checkpoint()) })
		if err == nil {
			result, err = job.verify(ctx, file)
		}
		return file, err
	})
	return result, err
}

func (job *Job) newSolver(ctx context.Context, checkpoint *durable.Checkpoint) (*solve.Solver, error) {
	solver, err := solve.New(job.Rules, job.Roots, job.Settings)
	if err != nil {
		return nil, err
	}
	if sharded := job.Shard != (parallel.Shard{}); sharded || len(job.Merge) > 0 {
		var parts int
		parallel.Watch(func() { parts, err = solver.Plan(ctx) }, time.Second, func(time.Time) { job.Progress(solver.Status()) })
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
	if checkpoint.Resuming {
		if err := readWith(solver.Resume, checkpoint.Path); err != nil {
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

// solve runs the solver, and saves a checkpoint when it ends. It also saves along the way, but rarely enough
// that saving takes at most a fiftieth of the time.
func (job *Job) solve(ctx context.Context, solver *solve.Solver, save func() error) (file []byte, err error) {
	const minInterval, shareOfTime = 10 * time.Second, 50
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	if job.Time > 0 {
		defer time.AfterFunc(job.Time, func() { fail(ErrTimeLimit) }).Stop()
	}
	due := time.Now().Add(minInterval)
	parallel.Watch(func() { file, err = solver.Solve(ctx) }, time.Second, func(now time.Time) {
		job.Progress(solver.Status())
		if now.After(due) {
			if err := save(); err != nil {
				fail(err)
			}
			due = time.Now().Add(max(minInterval, shareOfTime*time.Since(now)))
		}
	})
	if errors.Is(err, solve.ErrNoWin) {
		return nil, err
	}
	job.Progress(solver.Status())
	return file, errors.Join(err, save())
}

func (job *Job) verify(ctx context.Context, file []byte) (result Result, err error) {
	if result.Proof, err = proof.Read(bytes.NewReader(file)); err != nil {
		return result, err
	}
	result.Bytes = len(file)
	result.Summary, err = result.Verify(ctx, job.Threads, func(done int) { job.Checking(done, result.Positions()) })
	return result, err
}
