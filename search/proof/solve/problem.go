package solve

import (
	"sync"
	"sync/atomic"

	"conjure/board"
	"conjure/eval"
)

// patience is how many times its thought a choice may cost before it is thought over.
const patience = 16

// problem is a position with the winner to move that is not yet proved.
type problem struct {
	visitors atomic.Int32
	choice   atomic.Pointer[choice]
	credit   atomic.Int64 // the nodes that the choice may still cost
	hopeless atomic.Bool  // there is no win, however the position is reached

	thinking sync.Mutex    // is held to change the choice, and guards the rest
	thought  atomic.Uint64 // for the next choice; 0 for a first
	// refuted moves do not win. shunned ones have led round in a circle or to poor scores, and get another chance later.
	refuted, shunned []board.Move
}

// choice is the move that is being proved. Only its attempt ever changes.
type choice struct {
	text    string
	score   eval.Score
	thought uint64
	// hasty says that the choice deserves more thought before any work is spent on it.
	hasty   bool
	attempt atomic.Pointer[attempt]
}

func (p *problem) adopt(c *choice) {
	p.choice.Store(c)
	if p.credit.Store(0); !c.hasty {
		p.credit.Store(int64(c.thought * patience))
	}
}

// choose returns the problem's choice, which it makes or thinks over if that is due. It returns nil if there is no hope for now.
func (w *worker) choose(at *board.Position, p *problem) *choice {
	if c := p.choice.Load(); c != nil && p.credit.Load() > 0 {
		return c
	} else if c == nil || c.hasty {
		p.thinking.Lock()
	} else if !p.thinking.TryLock() {
		return c // there is work to do while another thread thinks
	}
	defer p.thinking.Unlock()
	old := p.choice.Load()
	if old != nil && p.credit.Load() > 0 || p.hopeless.Load() {
		return old
	}
	if old != nil {
		p.shunned = nil
		p.thought.Store(min(4*old.thought, mostThought))
	}
	c := w.think(at, p, old)
	switch {
	case w.stopped():
		return old
	case c == nil:
		p.choice.Store(nil)
		p.shunned = nil
		p.thought.Store(min(2*max(p.thought.Load(), firstThought), mostThought))
	default:
		p.adopt(c)
	}
	return c
}

// reject gives up a choice, for good if it is refuted.
func (p *problem) reject(c *choice, m board.Move, result outcome) {
	p.thinking.Lock()
	defer p.thinking.Unlock()
	if !p.choice.CompareAndSwap(c, nil) {
		return
	}
	if p.thought.Store(c.thought); result == refuted {
		p.refuted = append(p.refuted, m)
	} else {
		p.shunned = append(p.shunned, m)
	}
}
