package compare

import (
	"context"
	"errors"
	"fmt"
	"time"

	"conjure/internal/lab/uciclient"
)

// runner is one engine's part in a race.
//
// Every system tells a child's CPU time, its own children's included, once it
// has ended. So the time of the work is that of a life with it, less that of a
// life without.
type runner struct {
	config   uciclient.Config
	workload Workload
	work     Work

	engine  *uciclient.Client
	idleCPU time.Duration
	pace    Pace
}

// prepare measures a life without work, and starts the engine again.
func (r *runner) prepare(ctx context.Context) error {
	if err := r.start(ctx); err != nil {
		return err
	}
	r.engine.Close()
	r.idleCPU = r.engine.CPUTime()
	return r.start(ctx)
}

func (r *runner) start(ctx context.Context) (err error) {
	if r.engine, err = start(ctx, r.config, r.workload.Variant); err != nil {
		return err
	}
	if err := r.warmUp(ctx); err != nil {
		r.engine.Close()
		return fmt.Errorf("%s: %w", r.config.Command, err)
	}
	return nil
}

// warmUp levels the settings, and has the engine load whatever it puts off
// until its first piece of work.
func (r *runner) warmUp(ctx context.Context) (err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for name, value := range map[string]string{"Threads": "1", "Hash": "16", "OwnBook": "false"} {
		if option, offered := r.engine.Option(name); offered && option.Default != value {
			if err := r.engine.SetOption(ctx, name, value); err != nil {
				return err
			}
		}
	}
	if r.work == Perft {
		if _, err = divide(ctx, r.engine, uciclient.Position{}, 1); errors.Is(err, errNoPerft) {
			return fmt.Errorf("%w; --only search does without", err)
		}
		return err
	}
	_, err = r.engine.Search(ctx, uciclient.Position{}, uciclient.Limits{Depth: 1})
	return err
}

// run repeats the work, at least once, until the end. It closes the engine.
func (r *runner) run(ctx context.Context, end time.Time) error {
	var done float64
	for again := true; again; again = time.Now().Before(end) {
		amount, err := r.lap(ctx, time.Until(end))
		if err != nil {
			return err
		}
		done += amount
	}
	r.engine.Close()
	used := r.engine.CPUTime() - r.idleCPU
	switch {
	case done == 0:
		return errors.New("it reports no nodes")
	case used <= 0:
		return errors.New("its work took too little time to measure")
	}
	r.pace = Pace{r.workload, done / used.Seconds()}
	return nil
}

// lap does the work once, and returns the number of leaves or nodes.
func (r *runner) lap(ctx context.Context, left time.Duration) (float64, error) {
	if r.work == Perft {
		d, err := divide(ctx, r.engine, uciclient.Position{}, r.workload.PerftDepth)
		return float64(d.total), err
	}
	// A last short search would be mostly overhead.
	const shortest = 100 * time.Millisecond
	result, err := r.engine.Search(ctx, uciclient.Position{}, uciclient.Limits{MoveTime: max(left, shortest)})
	nodes := float64(result.Nodes)
	// An engine that says nothing of its last, unfinished iteration still worked on it.
	if result.Time > 0 && result.Elapsed-result.Time > shortest {
		nodes *= result.Elapsed.Seconds() / result.Time.Seconds()
	}
	return nodes, err
}
