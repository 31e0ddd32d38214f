package solve

import (
	"slices"
	"sync"
	"sync/atomic"

	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
	"conjure/search"
)

// Thought is the nodes that the engine gets to choose a move.
const (
	// A first choice gets leastThought, and four times as much again until it sees a win or has had firstThought.
	leastThought, firstThought, mostThought uint64 = 1 << 10, 1 << 12, 1 << 32
	// patience is how many times its thought a choice may cost before it is thought over.
	patience = 64
)

// A move that scores less than hopeful is not worth trying to prove.
const hopeful eval.Score = 150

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
	attempt atomic.Pointer[attempt]
}

func (p *problem) adopt(c *choice) {
	p.choice.Store(c)
	p.credit.Store(int64(c.thought * patience))
}

// choose returns the problem's choice, which it makes or thinks over if that is due. It returns nil if there is no hope for now.
func (w *worker) choose(at *board.Position, p *problem) *choice {
	if c := p.choice.Load(); c != nil && p.credit.Load() > 0 {
		return c
	} else if c == nil {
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

// think asks the engine for a move. It keeps the old one unless another is better by an eighth, since that has had work.
func (w *worker) think(at *board.Position, p *problem, old *choice) *choice {
	game := movegen.NewGameAt(w.rules, at)
	moves := slices.DeleteFunc(game.LegalMoves(), func(m board.Move) bool { return slices.Contains(p.refuted, m) || slices.Contains(p.shunned, m) })
	if m, found := w.closingMove(at, moves); found {
		return &choice{text: movegen.FormatMove(w.rules, m), score: eval.MaxStatic, thought: max(p.thought.Load(), leastThought)}
	}
	c, best := &choice{score: -eval.WinIn(0), thought: max(p.thought.Load(), leastThought)}, board.NoMove
	for len(moves) > 0 {
		if best, c.score = w.ask(game, moves, c.thought); c.score.IsDecisive() || c.thought >= firstThought {
			break
		}
		c.thought *= 4
	}
	if c.score.IsLoss() && len(p.shunned) == 0 && !w.stopped() {
		p.hopeless.Store(true)
	}
	if c.score < hopeful {
		return nil
	}
	c.text = movegen.FormatMove(w.rules, best)
	if old != nil && c.text != old.text {
		if m, err := movegen.ParseMove(w.rules, at, old.text); err == nil {
			if _, score := w.ask(game, []board.Move{m}, c.thought/2); score.IsWin() || score >= c.score-c.score/8 {
				c.text, c.score = old.text, score
			}
		}
	}
	if old != nil && c.text == old.text {
		c.attempt.Store(old.attempt.Load())
	}
	return c
}

func (w *worker) ask(game *movegen.Game, moves []board.Move, nodes uint64) (board.Move, eval.Score) {
	result := w.searcher.Search(w.ctx, game, search.Limits{Nodes: nodes, Moves: moves}, nil)
	w.spend(max(result.Nodes, nodes/4)) // a search that ends early must still use up credit
	return result.Best, result.Score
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
