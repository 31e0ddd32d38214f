package search

import (
	"slices"

	"conjure/board"
	"conjure/eval"
	"conjure/internal/base/spec"
	"conjure/movegen"
	"conjure/search/internal/tt"
	"conjure/search/internal/tuning"
)

const (
	maxPly = eval.MaxPly
	// infinity is beyond every score.
	infinity eval.Score = 32001
	// noScore marks the evaluation of a position that was not evaluated.
	noScore eval.Score = -infinity - 1
)

// worker is one thread of a search. It owns all that the thread writes, except the transposition table (TT), so searching
// allocates nothing.
type worker struct {
	rules      movegen.Rules
	evaluator  eval.Evaluator
	parameters *tuning.Parameters
	drawClock  int // the halfmove clock at which the move-count rule draws
	drawStep   int // one ply as a percentage of drawClock, in fixed point
	maxEval    eval.Score
	tt         *tt.Table
	control    *control

	nodes         uint64 // entered in this search
	reportedNodes uint64 // how many of those have been added to control's total
	nextPoll      uint64
	stopped       bool // once set, scores mean nothing and must not be stored
	selDepth      int
	depth         int // of the present iteration
	// killerPlies bounds the frames that have killers, so that a short search need not clear them all.
	killerPlies int

	contempt   eval.Score            // how much less than level a draw is for the root's mover
	onRootMove func(board.Move, int) // for the main thread: see [Limits.Trying]
	rootMoves  []rootMove
	choice     Info        // for a helper thread: the result of its last finished iteration
	repeated   []board.Key // sorted keys that one more occurrence would draw

	buffer      movegen.MoveBuffer
	reductions  reductions
	threatBonus threatBonus
	history     history
	frames      [maxPly + 2]frame
}

// frame is what the search keeps for each ply of the line that it is in.
type frame struct {
	position         board.Position
	status           movegen.Status
	rawEval          eval.Score         // the evaluator's score; noScore under a threat
	staticEval       eval.Score         // rawEval after damping and correction history
	continuation     [4]*pieceToHistory // the continuation history of the last four moves, the latest first
	threats          board.Bitboard     // the squares that the opponent attacks; set by findThreats
	threatenedPieces board.Bitboard     // the pieces on those squares
	cutoffCount      int                // the beta cutoffs at this ply since the grandparent was entered
	lastMove         board.Move         // the move that led here
	repetitionStart  int                // the earliest ply that this position could repeat
	killers          [2]board.Move
	pvLength         int
	pv               [maxPly + 2]board.Move
	tried            [maxTried]board.Move
	moves            [movegen.MaxMoves]scoredMove
}

func newWorker(rules movegen.Rules, evaluator eval.Evaluator, parameters *tuning.Parameters) *worker {
	w := &worker{rules: rules, evaluator: evaluator, parameters: parameters, drawClock: spec.Of(rules).Draws.Clock}
	w.drawStep = 100 << drawStepBits / w.drawClock
	w.maxEval = maxEval(parameters)
	w.reductions.fill(parameters)
	w.threatBonus.fill(parameters)
	return w
}

func (w *worker) clearHistory() {
	if w.control != nil { // a worker that has never searched has nothing to clear, and need not touch its memory
		w.history = history{}
	}
}

// begin readies the worker for a search of p.
func (w *worker) begin(c *control, t *tt.Table, p *board.Position, repeated []board.Key, rootMoves []rootMove) {
	w.control, w.tt, w.repeated = c, t, repeated
	w.rootMoves = append(w.rootMoves[:0], rootMoves...)
	w.nodes, w.reportedNodes, w.nextPoll, w.stopped = 0, 0, c.allowance(0), false
	root := &w.frames[0]
	root.position, root.status = *p, w.rules.Assess(p)
	root.staticEval = w.evaluate(0)
	none := &w.history.continuation[board.NoPiece][0]
	root.continuation, w.frames[1].cutoffCount = [...]*pieceToHistory{none, none, none, none}, 0
	w.findThreats(root)
	for i := range w.killerPlies {
		w.frames[i].killers = [2]board.Move{}
	}
	w.killerPlies, w.choice = 0, Info{}
	w.sortRootMovesByOrderScore()
}

// end adds the last nodes to the total, and drops the pointer to the TT, which may be replaced before the next search.
func (w *worker) end() {
	w.control.nodes.Add(w.nodes - w.reportedNodes)
	w.reportedNodes, w.tt, w.onRootMove = w.nodes, nil, nil
}

// enter plays m from ply into the next frame and counts it as one node, however often it is then searched. It returns false
// if the search must stop.
func (w *worker) enter(ply int, m board.Move) bool {
	w.play(ply, m)
	return w.countNode()
}

// countNode counts the move just played as a node. It returns false if the search must stop.
func (w *worker) countNode() bool {
	if w.nodes >= w.nextPoll && !w.poll() {
		return false
	}
	w.nodes++
	return true
}

func (w *worker) play(ply int, m board.Move) {
	parent, child := &w.frames[ply], &w.frames[ply+1]
	w.rules.Play(&child.position, &parent.position, m)
	w.tt.Prefetch(child.position.Key())
	child.status = w.rules.Assess(&child.position)
	child.lastMove, child.repetitionStart, child.threats, child.threatenedPieces = m, parent.repetitionStart, 0, 0
	child.continuation[0] = &w.history.continuation[parent.position.Mover(m)&15][m.To()]
	child.continuation[1], child.continuation[2], child.continuation[3] = parent.continuation[0], parent.continuation[1], parent.continuation[2]
}

// poll reports whether the search may go on.
func (w *worker) poll() bool {
	allowance := w.control.poll(w.nodes - w.reportedNodes)
	w.reportedNodes, w.nextPoll, w.stopped = w.nodes, w.nodes+allowance, allowance == 0
	return !w.stopped
}

// extendPV makes m and the next ply's line the best line at ply.
func (w *worker) extendPV(ply int, m board.Move) {
	f, child := &w.frames[ply], &w.frames[ply+1]
	f.pv[0] = m
	f.pvLength = 1 + copy(f.pv[1:], child.pv[:child.pvLength])
}

func (f *frame) line() []board.Move { return slices.Clone(f.pv[:f.pvLength]) }
