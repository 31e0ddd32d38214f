// Package batch runs many independent searches on a pool of engines, and splits files of games into such jobs.
// An engine's tables are cleared before each job, so with node or depth limits the number of threads changes no result.
package batch

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"strconv"

	"conjure/internal/base/memory"
	"conjure/search"
	"conjure/search/engine"
	"conjure/search/syzygy"
)

const (
	// engineSize is about what one engine takes, with its table.
	engineSize = 24 * memory.MiB
	// backlog is how many finished results per engine may wait for an earlier, slower job.
	backlog = 16
)

// Pool holds the engines that are idle.
type Pool chan *engine.Engine

// NewPool returns a pool of so many engines.
func NewPool(threads int) (Pool, error) {
	if err := memory.Check(memory.Bytes(threads) * engineSize); err != nil {
		return nil, fmt.Errorf("%d threads: %w", threads, err)
	}
	pool := make(Pool, threads)
	for range threads {
		pool <- engine.New()
	}
	return pool, nil
}

// UseTables gives every engine some endgame tables, or with nil takes them away. It waits until all are idle.
func (pool Pool) UseTables(tables *syzygy.Tables) {
	for range cap(pool) {
		e := <-pool
		e.SetTables(tables)
		defer func() { pool <- e }()
	}
}

// Run does the jobs in parallel, and passes their results to done in the jobs' order, on the calling goroutine.
// It stops at the first error of done, or at the first job that is cut short because ctx has ended.
func Run[Job, Result any](ctx context.Context, pool Pool, jobs iter.Seq[Job],
	do func(context.Context, *engine.Engine, Job) Result, done func(Result) error,
) error {
	work, stop := context.WithCancel(ctx)
	defer stop()
	pending := make(chan chan Result, backlog*cap(pool)) // each is closed empty if its job is cut short
	go func() {
		defer close(pending)
		for job := range jobs {
			result := make(chan Result, 1)
			if pending <- result; work.Err() != nil {
				close(result)
				return
			}
			go func(e *engine.Engine) {
				e.NewGame()
				if r := do(work, e, job); work.Err() == nil {
					result <- r
				}
				pool <- e
				close(result)
			}(<-pool)
		}
	}()
	var err error
	for result := range pending {
		r, complete := <-result
		if !complete {
			err = cmp.Or(err, work.Err())
		}
		if err == nil {
			err = done(r)
		}
		if err != nil {
			stop()
		}
	}
	return err
}

// Lines runs a MultiPV search for up to n lines, and returns them with the best first. The engine's position must have a legal move.
func Lines(ctx context.Context, e *engine.Engine, limits search.Limits, n int) (lines []search.Info) {
	const option = "MultiPV"
	_ = e.SetOption(option, strconv.Itoa(n)) // one out of range is brought into it
	defer func() { _ = e.SetOption(option, "1") }()
	e.Search(ctx, limits, func(info search.Info) { lines = append(lines[:info.Line-1], info) })
	return lines
}
