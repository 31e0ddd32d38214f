package proof

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"

	"conjure/board"
	"conjure/internal/base/memory"
	"conjure/internal/base/parallel"
)

// ErrInvalid is wrapped by the error for a proof that does not prove its claim.
var ErrInvalid = errors.New("the proof is invalid")

// Summary is what a verification has shown.
type Summary struct {
	// Lengths holds, for each root, the most moves that the winner needs.
	Lengths []int
	// Stored is the number of the file's positions that were checked.
	Stored int
}

// Verify checks the whole proof against the rules, on so many threads. It calls progress, unless
// that is nil, with the number of stored positions that it has checked.
func (p *Proof) Verify(ctx context.Context, threads int, progress func(stored int)) (summary Summary, err error) {
	const batch, bytesPerPosition = 256, 300
	if err := memory.Check(memory.Bytes(p.Positions()) * bytesPerPosition); err != nil {
		return summary, err
	}
	var lock sync.Mutex
	todo, checkers := newWorklist(p.Rules()), make([]*checker, max(threads, 1))
	for i := range checkers {
		checkers[i] = &checker{adviser: p.newAdviser(), postpone: func(c claim) { lock.Lock(); todo.add(c); lock.Unlock() }}
	}
	summary.Lengths, err = checkers[0].enterRoots()
	for err == nil && len(todo.waiting) > 0 {
		claims := todo.take(batch * len(checkers))
		err = checkAll(ctx, checkers, claims)
		if summary.Stored = len(todo.clocks) - len(todo.waiting); progress != nil {
			progress(summary.Stored)
		}
	}
	return summary, err
}

// checkAll shares claims among checkers, and returns a fault if there is one.
func checkAll(ctx context.Context, checkers []*checker, claims []claim) error {
	check := func(_ context.Context, c *checker, claimed claim) (struct{}, error) {
		return struct{}{}, c.check(claimed)
	}
	goOn := func(struct{}) (stop bool, err error) { return false, nil }
	fault := parallel.Run(ctx, checkers, nil, slices.Values(claims), check, goOn)
	return cmp.Or(ctx.Err(), fault)
}

// Sample checks the stored positions along random lines, at least so many in all. It can find a
// fault, but proves nothing.
func (p *Proof) Sample(ctx context.Context, positions int, seed uint64) (summary Summary, err error) {
	var next []claim
	random, c := rand.New(rand.NewPCG(seed, 0)), checker{adviser: p.newAdviser(), postpone: func(c claim) { next = append(next, c) }}
	for err == nil && summary.Stored < positions {
		if summary.Lengths, err = c.enterRoots(); len(next) == 0 {
			break
		}
		for ; err == nil && len(next) > 0; summary.Stored++ {
			chosen := next[random.IntN(len(next))]
			next = next[:0]
			err = cmp.Or(ctx.Err(), c.check(chosen))
		}
	}
	return summary, err
}

// List verifies the proof, and calls visit with the winner's move in every position that can
// arise, down to the final one. It stops at visit's first error. Of the positions that the file leaves
// out it remembers some millions, so in a larger strategy one may come again, with the same move.
func (p *Proof) List(ctx context.Context, visit func(at *board.Position, m board.Move) error) error {
	const remembered = 1 << 24
	var failure error
	todo, listed := newWorklist(p.Rules()), map[board.Key]bool{}
	c := checker{adviser: p.newAdviser(), postpone: todo.add, visit: func(c claim) bool {
		if len(listed) == remembered {
			clear(listed)
		}
		if failure == nil && !listed[c.position.Key()] {
			listed[c.position.Key()], failure = true, cmp.Or(ctx.Err(), visit(&c.position, c.move))
		}
		return failure != nil
	}}
	_, err := c.enterRoots()
	for err == nil && failure == nil && len(todo.waiting) > 0 {
		err = c.check(todo.take(1)[0])
	}
	return cmp.Or(failure, err)
}
