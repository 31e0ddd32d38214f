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
)

const (
	// engineSize is about what one engine takes, with its table.
	engineSize = 24 * memory.MiB
	// lead is how many results for each engine may wait for a slower one.
	lead = 16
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

// Run does the jobs, and hands their results to done, in the jobs' order and on the calling
// goroutine. It stops at the first error of done, or the first job that the end of ctx has cut short.
func Run[Job, Result any](ctx context.Context, pool Pool, jobs iter.Seq[Job],
	do func(context.Context, *engine.Engine, Job) Result, done func(Result) error,
) error {
	work, stop := context.WithCancel(ctx)
	defer stop()
	pending := make(chan chan Result, lead*cap(pool)) // each is closed empty if its job is cut short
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
		r, whole := <-result
		if !whole {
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

// Lines searches an engine's position, which must have a move, for up to n best ones, and returns their lines, the best first.
func Lines(ctx context.Context, e *engine.Engine, limits search.Limits, n int) (lines []search.Info) {
	const option = "MultiPV"
	_ = e.SetOption(option, strconv.Itoa(n)) // one out of range is brought into it
	defer func() { _ = e.SetOption(option, "1") }()
	e.Search(ctx, limits, func(info search.Info) { lines = append(lines[:info.Line-1], info) })
	return lines
}
