package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"conjure/internal/lab/uciclient"
)

// Work is what a race measures.
type Work string

// The kinds of work.
const (
	Perft  Work = "perft"  // counted in leaves
	Search Work = "search" // counted in nodes
)

// Course is a game, with the depth of the perft that is repeated in it.
type Course struct {
	Variant    string
	PerftDepth int
}

var (
	chess      = Course{"chess", 5}
	crazyhouse = Course{"crazyhouse", 5}
	gardner    = Course{"gardner", 6}
)

// courses gives for each of our games the courses that a peer may run, nearest
// first. The first is our own.
var courses = map[string][]Course{
	"chess":           {chess},
	"creation":        {{"creation", 4}, crazyhouse, chess},
	"chessfree60":     {{"chessfree60", 8}, gardner, chess},
	"chessfree60-6x6": {{"chessfree60-6x6", 8}, gardner, chess},
	"heaven":          {{"heaven", 6}, crazyhouse, chess},
	"heaven-b":        {{"heaven-b", 6}, crazyhouse, chess},
}

// overtime is how long after a race's end a count under way may still take.
const overtime = 3 * time.Minute

// Race measures two engines at the same time and, where the system allows, on
// the same core, so that whatever slows one slows the other. It compares their
// work per CPU-second.
type Race struct {
	PeerName string // what the peer calls itself, or else its command
	Pinned   bool   // whether both run on one core

	self, peer uciclient.Config
	offers     func(variant string) bool
	unpin      func()
}

// Pace is how one engine did.
type Pace struct {
	Course
	Rate float64 // leaves or nodes per CPU-second
}

// NewRace prepares races between two engines. Until [Race.Close] this process
// is pinned too, since that is how the engines and all their threads come to be.
func NewRace(ctx context.Context, self, peer uciclient.Config) (*Race, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	engine, err := uciclient.Start(ctx, peer)
	if err != nil {
		return nil, err
	}
	engine.Close()
	r := &Race{PeerName: cmp.Or(engine.Name(), peer.Command), self: self, peer: peer, offers: engine.Offers}
	r.unpin, r.Pinned = pinToOneCore()
	return r, nil
}

// Close frees this process to use every core again.
func (r *Race) Close() {
	if r.Pinned {
		r.unpin()
	}
}

// Run has both engines work from the start position for about the given time:
// ours in a variant, and the peer in the nearest game that it offers.
func (r *Race) Run(ctx context.Context, variant string, work Work, length time.Duration) (ours, theirs Pace, err error) {
	nearest := slices.IndexFunc(courses[variant], func(c Course) bool { return r.offers(c.Variant) })
	if nearest < 0 {
		return ours, theirs, fmt.Errorf("%s plays no game like %s", r.PeerName, variant)
	}
	runners := [2]*runner{
		{config: r.self, course: courses[variant][0], work: work},
		{config: r.peer, course: courses[variant][nearest], work: work},
	}
	for _, runner := range runners {
		if err := runner.prepare(ctx); err != nil {
			return ours, theirs, err
		}
		defer runner.engine.Close()
	}

	ctx, cancel := context.WithTimeout(ctx, length+overtime)
	defer cancel()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var both sync.WaitGroup
	end := time.Now().Add(length)
	for _, runner := range runners {
		both.Go(func() {
			if err := runner.run(ctx, end); err != nil {
				fail(fmt.Errorf("%s: %w", runner.config.Command, err))
			}
		})
	}
	both.Wait()
	if err := context.Cause(ctx); errors.Is(err, context.DeadlineExceeded) {
		return ours, theirs, fmt.Errorf("an engine is still at work %v after the time is up", overtime)
	}
	return runners[0].pace, runners[1].pace, context.Cause(ctx)
}
