package match

import (
	"context"
	"iter"
	"slices"
	"sync"
)

// table is where one game or position at a time is played, with a process of
// its own for each engine.
type table struct{ players []*player }

func newTable(number int, conditions *Conditions, engines []Engine) *table {
	t := new(table)
	for i := range engines {
		t.players = append(t.players, &player{Engine: &engines[i], conditions: conditions, table: number})
	}
	return t
}

// keepOnly stops all but the given engines, which would hold memory.
func (t *table) keepOnly(engines ...int) {
	for i, p := range t.players {
		if !slices.Contains(engines, i) {
			p.stop()
		}
	}
}

// distribute does jobs at as many tables as the conditions allow, and hands
// each outcome to finished on the calling goroutine. It returns, with all
// engines stopped, after the last job or the first error or request to stop.
func distribute[Job, Outcome any](parent context.Context, conditions *Conditions, engines []Engine, jobs iter.Seq[Job],
	do func(context.Context, *table, Job) (Outcome, error), finished func(Outcome) (stop bool, err error),
) error {
	ctx, cancel := context.WithCancelCause(parent)
	defer cancel(nil)
	queue, outcomes := make(chan Job), make(chan Outcome)
	var workers sync.WaitGroup
	workers.Go(func() {
		defer close(queue)
		for job := range jobs {
			select {
			case queue <- job:
			case <-ctx.Done():
				return
			}
		}
	})
	for number := range conditions.Concurrency {
		workers.Go(func() {
			t := newTable(number+1, conditions, engines)
			defer t.keepOnly()
			for job := range queue {
				outcome, err := do(ctx, t, job)
				if err != nil {
					cancel(err)
					return
				}
				outcomes <- outcome
			}
		})
	}
	go func() {
		workers.Wait()
		close(outcomes)
	}()

	var failure error
	stopped := false
	for outcome := range outcomes {
		if stopped {
			continue // it came too late to count
		}
		if stopped, failure = finished(outcome); stopped || failure != nil {
			stopped = true
			cancel(failure)
		}
	}
	if stopped {
		return failure
	}
	return context.Cause(ctx)
}
