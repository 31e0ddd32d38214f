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

// replyList holds the defender's replies to a move: an AND node of the tree. It is immutable.
type replyList struct {
	clock int // the halfmove clock before the replies; a short win may not hold with a higher one
	// length is the longest win, in the winner's moves, after any reply that a short win answers.
	length int
	// replies are those that no short win answers, the hardest first.
	replies []reply
}

type reply struct {
	move  board.Move
	key   movetable.Key
	score eval.Score // from the winner's side
}

// answer works on the replies to m, and returns the length of the win if it has answered them all.
func (w *worker) answer(at *board.Position, m board.Move, saved *atomic.Pointer[replyList], until uint64) (result outcome, length int) {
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
		if a = w.listReplies(p); w.stopped() {
			return paused, 0
		}
		saved.Store(a)
	}
	if result, length = w.answerAll(p, a, until); result == proved {
		w.record(key, win{length: uint16(length), clock: clockOf(p)})
	}
	return result, length
}

// listReplies generates the defender's replies, drops those that lose to a short win, and has the engine score the rest.
func (w *worker) listReplies(p *board.Position) *replyList {
	a, next := &replyList{clock: p.HalfmoveClock()}, new(board.Position)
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
				if c := w.choose(next, w.openNode(r.key)); c != nil {
					r.score = c.score
				}
			}
		}
		a.replies = append(a.replies, r)
	}
	slices.SortStableFunc(a.replies, func(x, y reply) int { return cmp.Compare(x.score, y.score) })
	return a
}

// answerAll proves a win after each reply. It takes the hardest first, so that a poor move is found out before work is spent
// on the easy ones. A reply that another thread is working on comes last.
func (w *worker) answerAll(p *board.Position, a *replyList, until uint64) (result outcome, length int) {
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
