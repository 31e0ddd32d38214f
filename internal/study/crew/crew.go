// Package crew shares jobs out among engines. Each job gets an engine that has
// forgotten all others, so with node or depth limits the number of threads changes no result.
package crew

import (
	"cmp"
	"context"
	"fmt"
	"iter"

	"conjure/internal/base/memory"
	"conjure/search/engine"
)

const (
	// engineSize is about what one engine takes, with its table.
	engineSize = 24 * memory.MiB
	// lead is how many results for each engine may wait for a slower one.
	lead = 16
)

// Crew holds the engines that are idle.
type Crew chan *engine.Engine

// New returns a crew of so many engines.
func New(threads int) (Crew, error) {
	if err := memory.Check(memory.Bytes(threads) * engineSize); err != nil {
		return nil, fmt.Errorf("%d threads: %w", threads, err)
	}
	c := make(Crew, threads)
	for range threads {
		c <- engine.New()
	}
	return c, nil
}

// Run does the jobs, and hands their results to done, in the jobs' order and on the calling
// goroutine. It stops at the first error of done, or the first job that the end of ctx has cut short.
func Run[Job, Result any](ctx context.Context, c Crew, jobs iter.Seq[Job],
	do func(context.Context, *engine.Engine, Job) Result, done func(Result) error,
) error {
	work, stop := context.WithCancel(ctx)
	defer stop()
	pending := make(chan chan Result, lead*cap(c)) // each is closed empty if its job is cut short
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
				c <- e
				close(result)
			}(<-c)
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
