package perft

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"conjure/board"
	"conjure/internal/base/memory"
	"conjure/internal/base/parallel"
	"conjure/movegen"
)

const (
	// A count is cut into enough tasks to keep every thread busy to the end and
	// to move a progress bar, but no task is cut below minTaskDepth.
	minTasks       = 256
	tasksPerThread = 16
	minTaskDepth   = 3

	progressInterval = 100 * time.Millisecond
	maxHashMiB       = 1 << 20
)

// counter shares counts among threads. Its table lasts from count to count.
type counter struct {
	rules   movegen.Rules
	options Options
	table   *table // or nil
	moves   movegen.MoveBuffer
}

// task is a subtree for one thread to count.
type task struct {
	position board.Position
	branch   int // the first move's index in [Result.Branches]
	sum      tally
}

func newCounter(rules movegen.Rules, options Options) (*counter, error) {
	if err := errors.Join(
		checkRange("the number of threads", options.Threads, maxThreads),
		checkRange("the hash size in MiB", options.HashMiB, maxHashMiB),
	); err != nil {
		return nil, err
	}
	options.Threads = max(options.Threads, 1)
	c := &counter{rules: rules, options: options}
	if options.HashMiB == 0 {
		return c, nil
	}
	if err := memory.Check(memory.Bytes(options.HashMiB) * memory.MiB); err != nil {
		return nil, fmt.Errorf("the hash table: %w", err)
	}
	width := 1
	if options.Stats {
		width = columns
	}
	c.table = newTable(options.HashMiB, width)
	return c, nil
}

func (c *counter) divide(ctx context.Context, root *board.Position, depth int) (Result, error) {
	if depth == 0 {
		return Result{Nodes: 1}, nil
	}
	branches := c.branches(root)
	tasks := make([]task, len(branches))
	for i, branch := range branches {
		tasks[i].branch = i
		c.rules.Play(&tasks[i].position, root, branch.Move)
	}
	if depth == 1 {
		for i := range tasks {
			tasks[i].sum.note(c.rules, root, &tasks[i].position, branches[i].Move)
		}
		return c.gather(branches, tasks)
	}
	tasks, depth = c.split(tasks, depth-1)
	if err := c.run(ctx, tasks, depth); err != nil {
		return Result{}, err
	}
	return c.gather(branches, tasks)
}

// gather adds up finished tasks.
func (c *counter) gather(branches []Branch, tasks []task) (Result, error) {
	var total tally
	for i := range tasks {
		branches[tasks[i].branch].Nodes += tasks[i].sum[nodes]
		if !total.add(&tasks[i].sum) {
			return Result{}, errOverflow
		}
	}
	result := Result{Nodes: total[nodes], Branches: branches}
	if c.options.Stats {
		result.Stats = total.stats()
	}
	return result, nil
}

// branches returns the legal moves, sorted by their text and not yet counted.
func (c *counter) branches(p *board.Position) (branches []Branch) {
	for _, m := range c.rules.Generate(p, movegen.All, &c.moves) {
		branches = append(branches, Branch{Move: m, Text: movegen.FormatMove(c.rules, m)})
	}
	slices.SortFunc(branches, func(a, b Branch) int { return cmp.Compare(a.Text, b.Text) })
	return branches
}

// split replaces tasks of a depth by those below them until there are enough.
func (c *counter) split(tasks []task, depth int) (finer []task, finerDepth int) {
	if c.options.Threads == 1 && c.options.Progress == nil {
		return tasks, depth
	}
	for ; len(tasks) < max(minTasks, tasksPerThread*c.options.Threads) && depth > minTaskDepth; depth-- {
		var children []task
		for i := range tasks {
			for _, m := range c.rules.Generate(&tasks[i].position, movegen.All, &c.moves) {
				children = append(children, task{branch: tasks[i].branch})
				c.rules.Play(&children[len(children)-1].position, &tasks[i].position, m)
			}
		}
		tasks = children
	}
	return tasks, depth
}

// run fills in the sum of every task.
func (c *counter) run(ctx context.Context, tasks []task, depth int) error {
	var (
		stop        atomic.Bool
		taken, done atomic.Int64
		threads     sync.WaitGroup
	)
	defer context.AfterFunc(ctx, func() { stop.Store(true) })()
	for range min(c.options.Threads, len(tasks)) {
		threads.Go(func() {
			w := c.newWalker(depth, &stop)
			for i := int(taken.Add(1)) - 1; i < len(tasks); i = int(taken.Add(1)) - 1 {
				w.frames[depth].position = tasks[i].position
				tasks[i].sum = w.walk(depth)
				done.Add(1)
			}
		})
	}
	if progress := c.options.Progress; progress != nil {
		parallel.Watch(threads.Wait, progressInterval, func(time.Time) { progress(int(done.Load()), len(tasks)) })
		progress(len(tasks), len(tasks))
	}
	threads.Wait()
	if ctx.Err() == nil && stop.Load() {
		return errOverflow
	}
	return ctx.Err()
}

func (c *counter) newWalker(depth int, stop *atomic.Bool) *walker {
	return &walker{
		rules: c.rules, table: c.table, noBulk: c.options.NoBulk || c.options.Stats, stats: c.options.Stats,
		stop: stop, frames: make([]frame, depth+1),
	}
}
