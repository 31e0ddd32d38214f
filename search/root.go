package search

import (
	"cmp"
	"math"
	"slices"

	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
	"conjure/search/syzygy"
)

// rootMove is a move that a search may choose.
type rootMove struct {
	move board.Move
	// handicap is subtracted from the move's score when moves are compared, unless it wins or loses by force. It shows in
	// the reported score only when there are several lines.
	handicap eval.Score
	// verdict is that of the endgame tables, if they have judged the moves. A move is compared only with those of its rank.
	verdict    syzygy.Verdict
	judged     bool
	orderScore int
	nodes      uint64
	// adjusted is the score less the handicap, and pv is the line. Both date from the last time that the move raised alpha.
	adjusted eval.Score
	pv       []board.Move
}

// Where the rules allow no draw, a game could go round in circles. So a root move is handicapped for each time that its
// position has occurred, and for each ply without progress. The handicap grows until only a forced loss outweighs it.
const (
	repetitionHandicap = 60
	noProgressHandicap = 8
	maxHandicap        = 8000
)

// newRootMoves returns the legal moves among wanted, or all if there are none. Several lines mean analysis, where a move is
// handicapped only for repeating, and not for lack of progress.
func newRootMoves(game *movegen.Game, wanted []board.Move, lines int) []rootMove {
	legal := game.LegalMoves()
	if isWanted := func(m board.Move) bool { return slices.Contains(wanted, m) }; slices.ContainsFunc(legal, isWanted) {
		legal = slices.DeleteFunc(legal, func(m board.Move) bool { return !isWanted(m) })
	}
	rules, p, next := game.Rules(), game.Position(), new(board.Position)
	moves := make([]rootMove, len(legal))
	for i, m := range legal {
		moves[i].move = m
		if rules.Play(next, p, m); rules.Assess(next).Has(movegen.NoDraw) {
			idle := repetitionHandicap * game.Occurrences(next.Key())
			if lines == 1 {
				idle += noProgressHandicap * min(next.HalfmoveClock(), maxHandicap)
			}
			moves[i].handicap = eval.Score(min(idle, maxHandicap))
		}
	}
	return moves
}

// shiftScore adds to a score, unless that is a forced win or loss. The order of scores is kept, since no handicap is large
// enough to carry an ordinary score into the range of the forced ones.
func shiftScore(score, by eval.Score) eval.Score {
	if score.IsDecisive() {
		return score
	}
	return score + by
}

// searchRoot searches the root moves from index first on to a depth, and moves each that beats alpha to that index. It
// returns the best score less its handicap, which is a bound at or outside the window, and whether any move beat alpha.
func (w *worker) searchRoot(first, depth int, alpha, beta eval.Score) (best eval.Score, raised bool) {
	n := node{frame: &w.frames[0], depth: depth, pv: true, ttPV: true, improving: true}
	best, w.frames[2].cutoffCount = -infinity, 0
	for i := first; i < len(w.rootMoves) && alpha < beta && byRank(w.rootMoves[i], w.rootMoves[first]) == 0; i++ {
		r, before := &w.rootMoves[i], w.nodes
		if !w.enter(0, r.move) {
			break
		}
		if w.onRootMove != nil {
			w.onRootMove(r.move, i+1)
		}
		n.alpha, n.beta = shiftScore(alpha, r.handicap), shiftScore(beta, r.handicap)
		c := candidate{move: r.move, number: i - first + 1, quiet: !n.position.IsNoisy(r.move)}
		w.weigh(&n, &c)
		adjusted := shiftScore(w.searchChild(&n, &c), -r.handicap)
		r.nodes += w.nodes - before
		if w.stopped {
			break
		}
		best = max(best, adjusted)
		if adjusted > alpha {
			w.extendPV(0, r.move)
			r.adjusted, r.pv = adjusted, n.line()
			alpha, raised = adjusted, true
			w.moveToFront(i, first)
		}
	}
	return best, raised
}

// byRank puts first the moves that the endgame tables rank higher.
func byRank(a, b rootMove) int { return cmp.Compare(b.verdict.Rank, a.verdict.Rank) }

// rootScore returns the score to report for a root move that the search has given a score. The tables' verdict overrides all but a mate.
func (w *worker) rootScore(r *rootMove, searched eval.Score) eval.Score {
	if _, isMate := searched.Mate(); isMate || !r.judged {
		return searched
	}
	return w.tableScore(r.verdict.Outcome, 0)
}

// moveToFront moves a root move to an earlier index, keeping the others in order.
func (w *worker) moveToFront(from, to int) {
	r := w.rootMoves[from]
	copy(w.rootMoves[to+1:], w.rootMoves[to:from])
	w.rootMoves[to] = r
}

// sortRootMovesByOrderScore orders the root moves before the first iteration, as a move picker would.
func (w *worker) sortRootMovesByOrderScore() {
	root := &w.frames[0]
	entry, _, _ := w.tt.Probe(root.position.Key())
	for i := range w.rootMoves {
		r := &w.rootMoves[i]
		if r.orderScore = w.orderScore(root, r.move); r.move == entry.Move() {
			r.orderScore = math.MaxInt32
		}
	}
	slices.SortStableFunc(w.rootMoves, func(a, b rootMove) int { return cmp.Or(byRank(a, b), cmp.Compare(b.orderScore, a.orderScore)) })
}

// sortRootMovesByNodes orders the root moves from first on by the nodes that they have taken. The
// harder a move was to refute, the likelier it is to be best next time.
func (w *worker) sortRootMovesByNodes(first int) {
	slices.SortStableFunc(w.rootMoves[first:], func(a, b rootMove) int { return cmp.Or(byRank(a, b), cmp.Compare(b.nodes, a.nodes)) })
}

// aspirationSearch finds the best of the root moves from first on. It begins with an aspiration window round the last score,
// and widens that until the score falls inside. A move that fails high is good enough, so it is searched again less deeply.
// It calls progress after each try, unless that was stopped before any move beat alpha.
func (w *worker) aspirationSearch(first int, progress func(adjusted eval.Score, bound Bound)) {
	const firstDepth, maxMargin = 4, 1200
	alpha, beta := -infinity, infinity
	last := w.rootMoves[first].adjusted
	margin := w.parameters.AspirationWindow + last*last/w.parameters.AspirationDivisor
	if w.depth >= firstDepth && !last.IsDecisive() {
		alpha, beta = last-margin, last+margin
	}
	for depth := w.depth; ; {
		adjusted, raised := w.searchRoot(first, depth, alpha, beta)
		margin += margin / 2
		switch {
		case w.stopped && !raised:
			return
		case adjusted <= alpha:
			progress(alpha, UpperBound)
			alpha, beta, depth = adjusted-margin, (alpha+beta+1)/2, w.depth
		case adjusted >= beta:
			progress(beta, LowerBound)
			if beta = adjusted + margin; !adjusted.IsDecisive() {
				depth = max(depth-1, w.depth-w.parameters.AspirationReduction, 1)
			}
		default:
			progress(adjusted, Exact)
			return
		}
		if margin > maxMargin || adjusted.IsDecisive() {
			alpha, beta = -infinity, infinity
		}
	}
}

// runHelper is the iterative deepening of a helper thread in Lazy SMP. A helper fills the shared TT, and votes on the best
// move at the end. Every second helper starts a ply deeper, so that the threads search different trees.
func (w *worker) runHelper(index int) {
	defer w.end()
	for w.depth = 1 + index%2; w.depth <= MaxDepth && !w.stopped; w.depth++ {
		w.aspirationSearch(0, func(eval.Score, Bound) {})
		if best := &w.rootMoves[0]; !w.stopped {
			score := w.rootScore(best, shiftScore(best.adjusted, best.handicap))
			w.choice = Info{Depth: w.depth, SelDepth: w.selDepth, Line: 1, Score: score, FromTables: best.judged, PV: best.pv}
		}
		w.sortRootMovesByNodes(1)
	}
}
