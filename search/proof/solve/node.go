package solve

import (
	"sync"
	"sync/atomic"

	"conjure/board"
	"conjure/eval"
)

// creditPerBudget is how many times its budget may be spent on proving a choice before the move is chosen again.
const creditPerBudget = 16

// openNode is a position with the winner to move that is not yet proved: an OR node of the tree.
type openNode struct {
	visitors  atomic.Int32
	choice    atomic.Pointer[choice]
	credit    atomic.Int64 // the nodes that may still be spent on proving the choice
	disproved atomic.Bool  // there is no win, however the position is reached

	choosing sync.Mutex    // held to change the choice, and guards the fields below
	budget   atomic.Uint64 // for the next choice; 0 before the first
	// refuted moves do not win. deferred moves have led to a repetition or to poor scores, and get another chance later.
	refuted, deferred []board.Move
}

// choice is the winner's move that is being proved. Only its replyList ever changes.
type choice struct {
	text   string
	score  eval.Score
	budget uint64
	// provisional says that the move should be chosen again, with a larger budget, before any work is spent on proving it.
	provisional bool
	replyList   atomic.Pointer[replyList]
}

func (p *openNode) adopt(c *choice) {
	p.choice.Store(c)
	if p.credit.Store(0); !c.provisional {
		p.credit.Store(int64(c.budget * creditPerBudget))
	}
}

// choose returns the node's choice. It first makes a new one if there is none, or if the old one has used up its credit. It
// returns nil if no move looks like winning for now.
func (w *worker) choose(at *board.Position, p *openNode) *choice {
	if c := p.choice.Load(); c != nil && p.credit.Load() > 0 {
		return c
	} else if c == nil || c.provisional {
		p.choosing.Lock()
	} else if !p.choosing.TryLock() {
		return c // keep working on the old choice while another thread makes a new one
	}
	defer p.choosing.Unlock()
	old := p.choice.Load()
	if old != nil && p.credit.Load() > 0 || p.disproved.Load() {
		return old
	}
	if old != nil {
		p.deferred = nil
		p.budget.Store(min(4*old.budget, maxBudget))
	}
	c := w.newChoice(at, p, old)
	switch {
	case w.stopped():
		return old
	case c == nil:
		p.choice.Store(nil)
		p.deferred = nil
		p.budget.Store(min(2*max(p.budget.Load(), baseBudget), maxBudget))
	default:
		p.adopt(c)
	}
	return c
}

// reject gives up a choice, for good if it is refuted.
func (p *openNode) reject(c *choice, m board.Move, result outcome) {
	p.choosing.Lock()
	defer p.choosing.Unlock()
	if !p.choice.CompareAndSwap(c, nil) {
		return
	}
	if p.budget.Store(c.budget); result == refuted {
		p.refuted = append(p.refuted, m)
	} else {
		p.deferred = append(p.deferred, m)
	}
}
