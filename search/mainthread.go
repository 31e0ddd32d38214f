package search

import (
	"cmp"
	"slices"

	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
)

// boundReportNodes is the node count from which a search reports aspiration windows that fail.
const boundReportNodes = 200_000

// mainThread is the worker that reports progress, manages the time and gives the result.
type mainThread struct {
	*worker
	report    func(Info) // or nil
	lineCount int
	lines     []Info // the best so far, best first
	proven    []Info // the wins that the mate search has found, shortest first
	reported  bool   // lines has not changed since it was last reported
	stability stability
	lastBest  board.Move // of the last whole iteration
}

// iterativeDeepening searches ever deeper until a limit is reached. With mate above zero it
// also looks for the shortest win of at most so many moves.
func (t *mainThread) iterativeDeepening(maxDepth, mate int) {
	progress := newMateSearch(mate, maxDepth)
	for t.depth = 1; t.depth <= maxDepth && !t.stopped; t.depth++ {
		t.iterate()
		if mate > 0 && t.searchMate(&progress, t.depth == maxDepth) || t.shouldStop() {
			return
		}
	}
}

// iterate searches every line to the present depth.
func (t *mainThread) iterate() {
	t.selDepth, t.reported = 0, false
	for first := 0; first < t.lineCount && !t.stopped; first++ {
		t.aspirationSearch(first, t.noteAspirationResult)
	}
	if t.stopped {
		return
	}
	best := t.rootMoves[:t.lineCount]
	slices.SortStableFunc(best, func(a, b rootMove) int { return cmp.Or(byRank(a, b), cmp.Compare(b.adjusted, a.adjusted)) })
	t.sortRootMovesByNodes(t.lineCount)
	t.noteStability()
	t.lines = t.lines[:0]
	for i := range best {
		t.lines = append(t.lines, t.describe(i, best[i].adjusted, Exact))
	}
	t.rankProven()
	t.reportLines()
}

// noteAspirationResult is called after each aspiration search of a single line. It keeps a new best move at once, so that
// the move is not lost if the search stops before the iteration ends.
func (t *mainThread) noteAspirationResult(adjusted eval.Score, bound Bound) {
	if t.lineCount > 1 || bound == Exact && !t.stopped {
		return
	}
	info := t.describe(0, adjusted, bound)
	if bound != Exact && t.nodes >= boundReportNodes {
		t.send([]Info{info})
	}
	// A loss is not proved while other moves are still to be searched.
	if bound != UpperBound && !adjusted.IsLoss() && (t.lines == nil || t.lines[0].PV[0] != info.PV[0]) {
		t.lines = []Info{info}
	}
}

func (t *mainThread) noteStability() {
	best := &t.rootMoves[0]
	t.stability.note(t.depth == 1, best.move != t.lastBest, t.score(best.adjusted, best), float64(best.nodes)/float64(t.nodes))
	t.lastBest = best.move
}

// shouldStop reports whether to end the search after this iteration. On the clock, an only move or a confirmed mate is
// played at once.
func (t *mainThread) shouldStop() bool {
	if t.stopped {
		return true
	}
	const confirmingPlies = 6
	timeScale := t.stability.timeScale(t.parameters)
	moves, forced := t.lines[0].Score.Mate()
	isOnlyMove := len(t.rootMoves) == 1 || byRank(t.rootMoves[0], t.rootMoves[1]) < 0
	if isOnlyMove && t.depth > 1 || forced && t.depth >= 2*max(moves, -moves)+confirmingPlies {
		timeScale = 0
	}
	return t.control.pastSoftLimit(timeScale, t.allNodes())
}

// allNodes returns the node count of all the threads together.
func (t *mainThread) allNodes() uint64 { return t.control.nodes.Load() + t.nodes - t.reportedNodes }

// describe makes a report of the root move at index.
func (t *mainThread) describe(index int, adjusted eval.Score, bound Bound) Info {
	r := &t.rootMoves[index]
	pv := r.pv
	if len(pv) < 2 {
		pv = t.withReply(r.move)
	}
	return Info{Depth: t.depth, SelDepth: max(t.selDepth, 1), Line: index + 1, Score: t.score(adjusted, r), Bound: bound, FromTables: r.judged, PV: pv}
}

// score returns the score to report for a root move whose score less its handicap is adjusted. With a single line, the
// handicap is added back.
func (t *mainThread) score(adjusted eval.Score, r *rootMove) eval.Score {
	if t.lineCount > 1 {
		return t.rootScore(r, adjusted)
	}
	return t.rootScore(r, shiftScore(adjusted, r.handicap))
}

// withReply returns m and, unless the game ends with it, a reply: the TT move if there is one. Some programs read a line of
// one move as the end of the game.
func (t *mainThread) withReply(m board.Move) []board.Move {
	t.play(0, m)
	f := &t.frames[1]
	replies := t.rules.Generate(&f.position, movegen.All, &t.buffer)
	if len(replies) == 0 || t.isDrawnInGame(f) {
		return []board.Move{m}
	}
	if entry, _, _ := t.tt.Probe(f.position.Key()); slices.Contains(replies, entry.Move()) {
		return []board.Move{m, entry.Move()}
	}
	return []board.Move{m, replies[0]}
}

func (t *mainThread) reportLines() {
	t.send(t.lines)
	t.reported = true
}

// send gives lines the totals as they are now, and reports them. They all get the same, so that the totals do not run
// backwards when the best line is repeated after the others.
func (t *mainThread) send(lines []Info) {
	nodes, tableHits, elapsed := t.allNodes(), t.control.tableHits.Load(), t.control.elapsed()
	for i := range lines {
		lines[i].Nodes, lines[i].TableHits, lines[i].Time = nodes, tableHits, elapsed
	}
	if t.report == nil {
		return
	}
	hashFull := t.tt.HashFull()
	for i := range lines {
		lines[i].HashFull = hashFull
		sent := lines[i]
		sent.PV = slices.Clone(sent.PV)
		t.report(sent)
	}
}

// conclude makes the last report, once all other threads have ended.
func (t *mainThread) conclude() Result {
	defer t.end()
	if t.lines == nil { // stopped within the first iteration
		t.depth = 1
		t.lines = []Info{t.describe(0, t.frames[0].staticEval-t.rootMoves[0].handicap, Exact)}
	}
	if !t.reported || t.lines[0].Nodes < t.allNodes() && t.stopped {
		t.reportLines()
	}
	result := Result{Best: t.lines[0].PV[0], Info: t.lines[0]}
	if t.report == nil {
		result.HashFull = t.tt.HashFull()
	}
	if len(result.PV) > 1 {
		result.Ponder = result.PV[1]
	}
	return result
}
