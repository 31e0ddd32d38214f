package search

import (
	"cmp"
	"math"
	"slices"

	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
)

// rootMove is a move that a search may choose.
type rootMove struct {
	move board.Move
	// handicap counts against the move in the choice, unless it wins or loses
	// by force. It is part of the reported score only when there are several lines.
	handicap eval.Score
	promise  int
	nodes    uint64
	// merit is the score less the handicap, and pv the line, from the last
	// time that the move was the best of those searched with it.
	merit eval.Score
	pv    []board.Move
}

// Handicaps where the rules allow no draw, and so would let a game go round in
// circles: for each time that a position has occurred, and for each ply without
// progress. They grow until only a forced loss outweighs them.
const (
	circlingHandicap = 60
	dawdlingHandicap = 8
	maxHandicap      = 8000
)

// rootMoves returns the legal moves among wanted, or all if there are none. Several
// lines are for analysis, where idling is held against a move only if it repeats.
func rootMoves(game *movegen.Game, wanted []board.Move, lines int) []rootMove {
	legal := game.LegalMoves()
	if isWanted := func(m board.Move) bool { return slices.Contains(wanted, m) }; slices.ContainsFunc(legal, isWanted) {
		legal = slices.DeleteFunc(legal, func(m board.Move) bool { return !isWanted(m) })
	}
	rules, p, next := game.Rules(), game.Position(), new(board.Position)
	moves := make([]rootMove, len(legal))
	for i, m := range legal {
		moves[i].move = m
		if rules.Play(next, p, m); rules.Assess(next).Has(movegen.NoDraw) {
			idle := circlingHandicap * game.Occurrences(next.Key())
			if lines == 1 {
				idle += dawdlingHandicap * min(next.HalfmoveClock(), maxHandicap)
			}
			moves[i].handicap = eval.Score(min(idle, maxHandicap))
		}
	}
	return moves
}

// offset shifts a score unless it is a forced result. It keeps scores in order,
// since no handicap bridges the gap between the two sorts.
func offset(score, by eval.Score) eval.Score {
	if score.IsDecisive() {
		return score
	}
	return score + by
}

// searchRoot searches the root moves from first on, and brings each that beats
// alpha to that place. It returns the best merit, which is a bound at or
// outside the window, and whether any move beat alpha.
func (w *worker) searchRoot(first int, alpha, beta eval.Score) (best eval.Score, raised bool) {
	n := node{frame: &w.frames[0], depth: w.depth, pv: true, prominent: true, improving: true}
	best, w.frames[2].cutoffs = -infinity, 0
	for i := first; i < len(w.roots) && alpha < beta; i++ {
		r, before := &w.roots[i], w.nodes
		if !w.enter(0, r.move) {
			break
		}
		if w.trying != nil {
			w.trying(r.move, i+1)
		}
		n.alpha, n.beta = offset(alpha, r.handicap), offset(beta, r.handicap)
		c := w.nominate(&n, r.move, i-first+1)
		merit := offset(w.searchChild(&n, &c), -r.handicap)
		r.nodes += w.nodes - before
		if w.stopped {
			break
		}
		best = max(best, merit)
		if merit > alpha {
			w.extendPV(0, r.move)
			r.merit, r.pv = merit, n.line()
			alpha, raised = merit, true
			w.promote(i, first)
		}
	}
	return best, raised
}

// promote moves a root move forward, keeping the others in order.
func (w *worker) promote(from, to int) {
	r := w.roots[from]
	copy(w.roots[to+1:], w.roots[to:from])
	w.roots[to] = r
}

// rankRootsByPromise orders the root moves before any is searched, as a picker would.
func (w *worker) rankRootsByPromise() {
	root := &w.frames[0]
	entry, _, _ := w.table.Probe(root.position.Key())
	for i := range w.roots {
		r := &w.roots[i]
		if r.promise = w.promise(root, r.move); r.move == entry.Move() {
			r.promise = math.MaxInt32
		}
	}
	slices.SortStableFunc(w.roots, func(a, b rootMove) int { return cmp.Compare(b.promise, a.promise) })
}

// rankRootsByEffort orders the root moves from first on by the nodes that they have taken. The
// harder a move was to refute, the likelier it is to be best next time.
func (w *worker) rankRootsByEffort(first int) {
	slices.SortStableFunc(w.roots[first:], func(a, b rootMove) int { return cmp.Compare(b.nodes, a.nodes) })
}

// aspire finds the best of the root moves from first on, with a narrow window
// round the last score that widens until it holds. It tells progress of each
// pass that has learnt something, even one that was stopped.
func (w *worker) aspire(first int, progress func(merit eval.Score, bound Bound)) {
	const firstDepth, widest = 4, 1200
	alpha, beta := -infinity, infinity
	last, margin := w.roots[first].merit, w.parameters.AspirationWindow
	if w.depth >= firstDepth && !last.IsDecisive() {
		alpha, beta = last-margin, last+margin
	}
	for {
		merit, raised := w.searchRoot(first, alpha, beta)
		margin += margin / 2
		switch {
		case w.stopped && !raised:
			return
		case merit <= alpha:
			progress(alpha, UpperBound)
			alpha, beta = merit-margin, (alpha+beta+1)/2
		case merit >= beta:
			progress(beta, LowerBound)
			beta = merit + margin
		default:
			progress(merit, Exact)
			return
		}
		if margin > widest || merit.IsDecisive() {
			alpha, beta = -infinity, infinity
		}
	}
}

// help searches beside the leader, to fill the shared table and to have a vote.
// Every second helper starts deeper, so that the threads drift apart.
func (w *worker) help(index int) {
	defer w.end()
	for w.depth = 1 + index%2; w.depth <= MaxDepth && !w.stopped; w.depth++ {
		w.aspire(0, func(eval.Score, Bound) {})
		if best := &w.roots[0]; !w.stopped {
			w.choice = Info{Depth: w.depth, SelDepth: w.selDepth, Line: 1, Score: offset(best.merit, best.handicap), PV: best.pv}
		}
		w.rankRootsByEffort(1)
	}
}
