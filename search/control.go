package search

import (
	"context"
	"math"
	"runtime"
	"sync/atomic"
	"time"

	"conjure/internal/base/host"
)

// pollInterval is the number of nodes between two looks at the limits: well
// under a millisecond.
const pollInterval = 1024

const never = time.Duration(math.MaxInt64)

// control decides when the threads of one search stop.
type control struct {
	done      <-chan struct{}
	ponderHit <-chan struct{} // nil unless the search began by pondering
	start     time.Time
	budget    budget
	maxNodes  uint64
	nodeRate  float64 // or 0 for real time
	threads   uint64
	crowded   bool // the threads fill the processors, so they must let input be read

	nodes    atomic.Uint64
	deadline atomic.Int64 // a time.Duration since start; never while pondering
	stopped  atomic.Bool
}

func newControl(ctx context.Context, limits *Limits, settings *Settings, movesLeft int) *control {
	c := &control{
		done: ctx.Done(), ponderHit: limits.PonderHit, start: limits.Start,
		budget: budget{never, never}, maxNodes: limits.Nodes, threads: uint64(settings.Threads),
		crowded: settings.Threads >= runtime.GOMAXPROCS(0),
	}
	if c.start.IsZero() {
		c.start = time.Now()
	}
	if c.maxNodes == 0 {
		c.maxNodes = math.MaxUint64
	}
	if limits.Clock != nil {
		c.budget = allot(*limits.Clock, settings.MoveOverhead, movesLeft)
	}
	if limits.MoveTime != 0 {
		c.budget.limit = min(c.budget.limit, limits.MoveTime)
	}
	if c.nodeRate = float64(limits.NodeRate); c.nodeRate > 0 && c.budget.limit != never {
		c.maxNodes = min(c.maxNodes, uint64(min(max(c.budget.limit.Seconds()*c.nodeRate, 1), math.MaxInt64)))
		c.budget.limit = never
	}
	c.deadline.Store(int64(never))
	if c.ponderHit == nil {
		c.deadline.Store(int64(c.budget.limit))
	}
	return c
}

func (c *control) elapsed() time.Duration { return time.Since(c.start) }

func (c *control) pondering() bool { return c.ponderHit != nil && !isClosed(c.ponderHit) }

// poll books a thread's latest nodes, and returns how many more it may enter
// before it asks again; 0 means stop.
func (c *control) poll(nodes uint64) uint64 {
	total := c.nodes.Add(nodes)
	if c.crowded {
		host.Yield()
	}
	now := c.elapsed()
	if c.ponderHit != nil && c.deadline.Load() == int64(never) && !c.pondering() {
		c.startClock(now)
	}
	if total >= c.maxNodes || now >= time.Duration(c.deadline.Load()) || isClosed(c.done) {
		c.stopped.Store(true)
	}
	if c.stopped.Load() {
		return 0
	}
	return c.allowance(total)
}

func (c *control) allowance(total uint64) uint64 {
	return min(pollInterval, max((c.maxNodes-total)/c.threads, 1))
}

// startClock sets the deadline when pondering turns into thinking. If the
// pondering has already lasted longer than the move could, it is made at once.
func (c *control) startClock(now time.Duration) {
	deadline := now + min(c.budget.limit, never-now)
	if c.budget.target != never && now >= c.budget.limit {
		deadline = now
	}
	c.deadline.CompareAndSwap(int64(never), int64(deadline))
}

// pastTarget reports whether the clock advises against another iteration, after so many nodes.
func (c *control) pastTarget(stretch float64, nodes uint64) bool {
	spent := c.elapsed().Seconds()
	if c.nodeRate > 0 {
		spent = float64(nodes) / c.nodeRate
	}
	return c.budget.target != never && !c.pondering() && spent >= c.budget.target.Seconds()*stretch
}

// awaitRelease blocks until a finished search may return: an infinite one must be stopped first, and one that ponders must be
// stopped or get its ponder hit.
func (c *control) awaitRelease(infinite bool) {
	if infinite {
		<-c.done
	} else if c.ponderHit != nil {
		select {
		case <-c.done:
		case <-c.ponderHit:
		}
	}
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
