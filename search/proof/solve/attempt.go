package solve

import (
	"cmp"
	"slices"
	"sync/atomic"

	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
	"conjure/search/proof/internal/movetable"
)

// attempt is the defender's replies to a move. It is immutable.
type attempt struct {
	clock int // before the replies; a short win may not hold with a higher one
	// length is that of the win against the replies that a short win answers.
	length int
	// replies are those that no short win answers, the hardest first.
	replies []reply
}

type reply struct {
	move  board.Move
	key   movetable.Key
	score eval.Score // the winner's
}

// answer works on the replies to m, and returns the length of the win if it has answered them all.
func (w *worker) answer(at *board.Position, m board.Move, saved *atomic.Pointer[attempt], until uint64) (result outcome, length int) {
	p := new(board.Position)
	w.rules.Play(p, at, m)
	key := movetable.KeyOf(w.rules, p)
	if known, found := w.win(key); found && known.isDefenders() && w.holds(known, p) {
		return proved, int(known.length)
	}
	if result, over := w.ending(p); over { // a move that wins at once is a short win, and does not come here
		return result, 0
	}
	a := saved.Load()
	if a == nil || a.clock < p.HalfmoveClock() && p.HalfmoveClock()+2*w.settings.Reach >= w.drawClock() {
		if a = w.survey(p); w.stopped() {
			return paused, 0
		}
		saved.Store(a)
	}
	if result, length = w.answerAll(p, a, until); result == proved {
		w.record(key, win{length: uint16(length), clock: clockOf(p)})
	}
	return result, length
}

// survey tries a short win against each reply, and has the engine look at the others.
func (w *worker) survey(p *board.Position) *attempt {
	a, next := &attempt{clock: p.HalfmoveClock()}, new(board.Position)
	for _, m := range w.rules.Generate(p, movegen.All, new(movegen.MoveBuffer)) {
		w.rules.Play(next, p, m)
		if length := w.shortWin(next); length > 0 {
			a.length = max(a.length, length+1)
			continue
		}
		r := reply{m, movetable.KeyOf(w.rules, next), eval.WinIn(0)}
		if _, won := w.win(r.key); !won && !w.stopped() {
			r.score = -eval.WinIn(0)
			if _, over := w.ending(next); !over && !slices.Contains(w.path, r.key) {
				if c := w.choose(next, w.problem(r.key)); c != nil {
					r.score = c.score
				}
			}
		}
		a.replies = append(a.replies, r)
	}
	slices.SortStableFunc(a.replies, func(x, y reply) int { return cmp.Compare(x.score, y.score) })
	return a
}

// answerAll takes the hardest reply first, so that a poor move is found out before the easy ones have
// had work. A reply that another thread is at comes last.
func (w *worker) answerAll(p *board.Position, a *attempt, until uint64) (result outcome, length int) {
	length, next := a.length, new(board.Position)
	for left, mayWait := a.replies, false; len(left) > 0; mayWait = true {
		var busy []reply
		for _, r := range left {
			if !mayWait && w.isBusy(r.key) {
				busy = append(busy, r)
				continue
			}
			w.rules.Play(next, p, r.move)
			result, rest := w.prove(next, until)
			if result != proved {
				return result, 0
			}
			length = max(length, rest+1)
		}
		left = busy
	}
	return proved, length
}
