package solve

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"conjure/board"
	"conjure/internal/base/spec"
	"conjure/movegen"
	"conjure/search"
	"conjure/search/proof/internal/forcing"
	"conjure/search/proof/internal/movetable"
)

// outcome is how the work on a position has ended.
type outcome uint8

const (
	proved  outcome = iota
	refuted         // there is no win, however the position is reached
	// blocked says that no win was found on this path to the position. It is never recorded, since another path may avoid
	// the repetition or the fifty-move rule.
	blocked
	paused // the work has used up its nodes
)

// longestLine bounds the winner's moves in a line, and so the depth of the recursion.
const longestLine = 1000

// worker is one thread of a solver.
type worker struct {
	*Solver
	ctx  context.Context //nolint:containedctx // a worker lasts for one call
	stop func(error)
	// tollSearcher looks for the win with the smallest proof, and plainSearcher for the best move.
	tollSearcher, plainSearcher *search.Searcher
	finder                      *forcing.Finder
	work                        uint64 // the nodes that it has been charged, which count against a choice's credit
	lastNode                    uint64 // the store's node count at which to stop
	path                        []movetable.Key
	// parentBudget is the budget of the choice that led to the present position. The position is not given up until a search
	// with a larger budget has failed.
	parentBudget uint64

	// Scratch space for closingMove.
	replies    movegen.MoveBuffer
	afterReply board.Position
	killers    [4]board.Move
}

func (s *Solver) newWorker(ctx context.Context, stop func(error)) *worker {
	const mostHash = 256
	w := &worker{Solver: s, ctx: ctx, stop: stop, finder: forcing.New(s.rules, s.settings.Reach)}
	w.tollSearcher, w.plainSearcher = s.newTollSearcher(), search.New(s.rules, s.newEvaluator, nil)
	hash := min(s.settings.Memory/4/s.settings.Threads, mostHash)
	w.tollSearcher.Configure(search.Settings{Hash: hash})
	w.plainSearcher.Configure(search.Settings{Hash: hash / 8})
	if w.lastNode = s.nodes.Load() + s.settings.Nodes; s.settings.Nodes == 0 {
		w.lastNode = math.MaxUint64
	}
	return w
}

func (w *worker) stopped() bool { return w.ctx.Err() != nil }

func (w *worker) spend(nodes uint64) {
	if w.work += nodes; w.nodes.Add(nodes) >= w.lastNode {
		w.stop(ErrNodeLimit)
	}
}

// shortWin returns the length of a win by threats that is within the proof's reach, and so is not stored, or else 0.
func (w *worker) shortWin(p *board.Position) int {
	const playsPerNode = 8 // this many of the finder's moves take about as long as one node of search
	before := w.finder.Nodes
	_, length := w.finder.Shortest(p)
	w.spend(1 + (w.finder.Nodes-before)/playsPerNode)
	return length
}

// proveRoots returns nil once all the roots are proved.
func (w *worker) proveRoots() error {
	for i := range w.roots {
		root := &w.roots[i]
		result, analyses := blocked, newCensuses(w.rules, root.SideToMove())
		if w.shortWin(root) > 0 {
			continue
		}
		for round := 64 * baseBudget; result != proved; round = min(2*round, maxBudget) {
			if w.stopped() {
				return context.Cause(w.ctx)
			}
			result, _ = w.prove(root, w.work+round)
			if result == refuted || result != proved && w.rulesOutAWin(&analyses, root, round) {
				return w.noWin(root, round)
			}
			if p := w.peek(movetable.KeyOf(w.rules, root)); result == blocked && len(analyses) == 0 && (p == nil || p.budget.Load() == maxBudget) {
				return ErrStalled
			}
		}
	}
	return nil
}

// prove works on a position with the winner to move and no short win. It pauses when the worker's work reaches until.
func (w *worker) prove(at *board.Position, until uint64) (result outcome, length int) {
	key := movetable.KeyOf(w.rules, at)
	if result, over := w.ending(at); over {
		return result, 0
	}
	if !movegen.CanWin(w.rules, at, at.SideToMove()) {
		return refuted, 0
	}
	if slices.Contains(w.path, key) || len(w.path) == longestLine {
		return blocked, 0
	}
	w.path = append(w.path, key)
	defer func() { w.path = w.path[:len(w.path)-1] }()
	for {
		if known, found := w.win(key); found {
			return w.confirm(at, key, known, until)
		}
		if !w.fits() {
			w.stop(ErrMemoryLimit)
		}
		if w.work >= until || w.stopped() {
			return paused, 0
		}
		if result := w.advance(at, key, until); result == refuted || result == blocked {
			return result, 0
		}
	}
}

// drawClock is the halfmove clock at which the move-count rule draws.
func (s *Solver) drawClock() int { return spec.Of(s.rules).Draws.Clock }

// holds reports whether the move-count rule cannot spoil a win in p.
func (s *Solver) holds(known win, p *board.Position) bool {
	return p.HalfmoveClock() <= int(known.clock) || p.HalfmoveClock()+2*int(known.length) <= s.drawClock()
}

// ending reports whether the game is over in a position that is no win for the winner and, if so, with what outcome.
func (w *worker) ending(p *board.Position) (result outcome, over bool) {
	status := w.rules.Assess(p)
	if status.Has(movegen.Drawn) && p.HalfmoveClock() >= w.drawClock() && len(w.path) > 0 {
		return blocked, true
	}
	return refuted, status.Has(movegen.Lost|movegen.Drawn) || w.rules.Count(p) == 0
}

// advance works on the choice of an open node until it is proved, is rejected, or has used up its credit.
func (w *worker) advance(at *board.Position, key movetable.Key, until uint64) outcome {
	p := w.openNode(key)
	p.visitors.Add(1)
	defer p.visitors.Add(-1)
	c := w.choose(at, p)
	switch {
	case w.stopped():
		return paused
	case p.disproved.Load():
		return refuted
	case c == nil && p.budget.Load() <= min(w.parentBudget, maxBudget/2):
		return paused
	case c == nil:
		return blocked
	case c.provisional:
		return paused
	}
	defer func(parentBudget uint64) { w.parentBudget = parentBudget }(w.parentBudget)
	w.parentBudget = c.budget
	m, err := movegen.ParseMove(w.rules, at, c.text)
	result, length, before := blocked, 0, w.work
	if err == nil { // else the choice is that of another position with the same key
		result, length = w.answer(at, m, &c.replyList, min(until, w.work+max(uint64(max(p.credit.Load(), 0)), c.budget)))
	}
	p.credit.Add(-int64(w.work - before))
	switch result {
	case proved:
		w.record(key, win{textOf(c.text), uint16(length), clockOf(at)})
		return proved
	case refuted, blocked:
		p.reject(c, m, result)
	case paused:
	}
	return paused
}

func clockOf(p *board.Position) uint16 { return uint16(min(p.HalfmoveClock(), math.MaxUint16)) }

// confirm checks a recorded win again if it is reached with a higher halfmove clock, at which the move-count rule might
// spoil it.
func (w *worker) confirm(at *board.Position, key movetable.Key, known win, until uint64) (outcome, int) {
	if known.isDefenders() { // a merged proof shows that the mover loses here
		return refuted, 0
	}
	if w.holds(known, at) {
		return proved, int(known.length)
	}
	m, err := movegen.ParseMove(w.rules, at, known.move.String())
	if err != nil {
		return blocked, 0
	}
	result, length := w.answer(at, m, new(atomic.Pointer[replyList]), until)
	switch {
	case result == paused:
		return paused, 0
	case result != proved || length > int(known.length):
		return blocked, 0
	default:
		return proved, int(w.record(key, win{known.move, known.length, clockOf(at)}).length)
	}
}
