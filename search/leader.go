package search

import (
	"cmp"
	"slices"

	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
)

// boundReportNodes is the size from which a search reports its failed windows.
const boundReportNodes = 200_000

// leader is the thread that reports, and whose choice counts.
type leader struct {
	*worker
	report    func(Info) // or nil
	lineCount int
	lines     []Info // the best so far, best first
	proven    []Info // the wins that the prover has found, shortest first
	reported  bool   // the last reports were of lines as they stand
	stability stability
}

// deepen searches ever deeper until a limit is reached. With mate above zero it
// also looks for the shortest win of at most so many moves.
func (l *leader) deepen(maxDepth, mate int) {
	proof := newProof(mate, maxDepth)
	for l.depth = 1; l.depth <= maxDepth && !l.stopped; l.depth++ {
		l.iterate()
		if mate > 0 && l.prove(&proof, l.depth == maxDepth) || l.hasThoughtEnough() {
			return
		}
	}
}

// iterate searches every line to the present depth.
func (l *leader) iterate() {
	l.selDepth, l.reported = 0, false
	for first := 0; first < l.lineCount && !l.stopped; first++ {
		l.aspire(first, l.notePass)
	}
	if l.stopped {
		return
	}
	best := l.roots[:l.lineCount]
	slices.SortStableFunc(best, func(a, b rootMove) int { return cmp.Compare(b.merit, a.merit) })
	l.rankRootsByEffort(l.lineCount)
	l.noteStability()
	l.lines = l.lines[:0]
	for i := range best {
		l.lines = append(l.lines, l.describe(i, best[i].merit, Exact))
	}
	l.rankProven()
	l.reportLines()
}

// notePass follows the passes within an iteration of a single line, so that a
// better move is not lost if the search stops before the iteration ends.
func (l *leader) notePass(merit eval.Score, bound Bound) {
	if l.lineCount > 1 || bound == Exact && !l.stopped {
		return
	}
	info := l.describe(0, merit, bound)
	if bound != Exact && l.nodes >= boundReportNodes {
		l.send(info)
	}
	// A loss is not proved while other moves are still to be searched.
	if bound != UpperBound && !merit.IsLoss() && (l.lines == nil || l.lines[0].PV[0] != info.PV[0]) {
		l.lines, l.stability.streak = []Info{info}, -1
	}
}

func (l *leader) noteStability() {
	best := &l.roots[0]
	l.stability.streak++
	if l.lines != nil && l.lines[0].PV[0] != best.move {
		l.stability.streak = 0
	}
	l.stability.dropping = l.lines != nil && l.score(best.merit, best) < l.lines[0].Score-l.parameters.AspirationWindow
	l.stability.focus = float64(best.nodes) / float64(l.nodes)
}

// hasThoughtEnough reports whether a search on the clock should move now.
func (l *leader) hasThoughtEnough() bool {
	if l.stopped {
		return true
	}
	const confirmingPlies = 6
	stretch := l.stability.stretch(l.parameters)
	moves, forced := l.lines[0].Score.Mate()
	if len(l.roots) == 1 && l.depth > 1 || forced && l.depth >= 2*max(moves, -moves)+confirmingPlies {
		stretch = 0
	}
	return l.control.pastTarget(stretch, l.allNodes())
}

// allNodes counts those of all the threads.
func (l *leader) allNodes() uint64 { return l.control.nodes.Load() + l.nodes - l.booked }

// describe makes a report of the root move at index.
func (l *leader) describe(index int, merit eval.Score, bound Bound) Info {
	r := &l.roots[index]
	pv := r.pv
	if len(pv) < 2 {
		pv = l.withReply(r.move)
	}
	return Info{Depth: l.depth, SelDepth: max(l.selDepth, 1), Line: index + 1, Score: l.score(merit, r), Bound: bound, PV: pv}
}

// score returns what is reported of a move's merit.
func (l *leader) score(merit eval.Score, r *rootMove) eval.Score {
	if l.lineCount > 1 {
		return merit
	}
	return offset(merit, r.handicap)
}

// withReply returns m and, unless the game ends with it, a reply: the table's
// if it has one. Some programs read a line of one move as the end of the game.
func (l *leader) withReply(m board.Move) []board.Move {
	l.play(0, m)
	f := &l.frames[1]
	replies := l.rules.Generate(&f.position, movegen.All, &l.buffer)
	if len(replies) == 0 || l.isDrawnInGame(f) {
		return []board.Move{m}
	}
	if entry, _, _ := l.table.Probe(f.position.Key()); slices.Contains(replies, entry.Move()) {
		return []board.Move{m, entry.Move()}
	}
	return []board.Move{m, replies[0]}
}

func (l *leader) reportLines() {
	for i, line := range l.lines {
		l.lines[i] = l.send(line)
	}
	l.reported = true
}

// send reports a line with the totals as they are now, and returns what it sent.
func (l *leader) send(info Info) Info {
	info.Nodes, info.Time = l.allNodes(), l.control.elapsed()
	if l.report != nil {
		info.HashFull = l.table.Fullness()
		sent := info
		sent.PV = slices.Clone(info.PV)
		l.report(sent)
	}
	return info
}

// conclude makes the last report, once all other threads have ended.
func (l *leader) conclude() Result {
	defer l.end()
	if l.lines == nil { // stopped within the first iteration
		l.depth = 1
		l.lines = []Info{l.describe(0, l.frames[0].static-l.roots[0].handicap, Exact)}
	}
	if !l.reported || l.lines[0].Nodes < l.allNodes() && l.stopped {
		l.reportLines()
	}
	result := Result{Best: l.lines[0].PV[0], Info: l.lines[0]}
	if l.report == nil {
		result.HashFull = l.table.Fullness()
	}
	if len(result.PV) > 1 {
		result.Ponder = result.PV[1]
	}
	return result
}
