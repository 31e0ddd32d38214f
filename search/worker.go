package search

import (
	"slices"

	"conjure/board"
	"conjure/eval"
	"conjure/internal/base/spec"
	"conjure/movegen"
	"conjure/search/internal/table"
	"conjure/search/internal/tuning"
)

const (
	maxPly = eval.MaxPly
	// infinity is beyond every score.
	infinity eval.Score = 32001
	// noScore marks the evaluation of a position that was not evaluated.
	noScore eval.Score = -infinity - 1
)

// worker is one thread of a search. It owns all that the thread writes, bar the
// transposition table, so searching allocates nothing.
type worker struct {
	rules      movegen.Rules
	evaluator  eval.Evaluator
	parameters *tuning.Parameters
	drawClock  int // the halfmove clock at which the move-count rule draws
	drawStep   int // the percentage of that which a ply is
	mostStatic eval.Score
	table      *table.Table
	control    *control

	nodes    uint64 // entered in this search
	booked   uint64 // of those, how many control knows of
	nextPoll uint64
	stopped  bool // once set, scores mean nothing and must not be stored
	selDepth int
	depth    int // of the present iteration
	// killerPlies bounds the frames that have killers, so that a short search need not clear them all.
	killerPlies int

	contempt eval.Score            // how much less than level a draw is for the root's mover
	trying   func(board.Move, int) // of the leader: see [Limits.Trying]
	roots    []rootMove
	choice   Info        // of a helper: its last finished iteration
	repeated []board.Key // sorted keys that one more occurrence would draw

	buffer     movegen.MoveBuffer
	reductions reductions
	caution    caution
	history    history
	frames     [maxPly + 2]frame
}

// frame is what the search keeps for each ply of the line that it is in.
type frame struct {
	position board.Position
	status   movegen.Status
	raw      eval.Score       // the evaluator's score; noScore under a threat
	static   eval.Score       // the same, faded and corrected
	after    [4]*continuation // of the last moves, the latest first
	danger   board.Bitboard   // what the opponent attacks, once it is noted
	exposed  board.Bitboard   // the pieces on those squares
	cutoffs  int              // here, since the grandparent was entered
	arrival  board.Move       // the move that led here
	horizon  int              // the earliest ply that this position could repeat
	killers  [2]board.Move
	pvLength int
	pv       [maxPly + 2]board.Move
	tried    [maxTried]board.Move
	moves    [movegen.MaxMoves]rankedMove
}

func newWorker(rules movegen.Rules, evaluator eval.Evaluator, parameters *tuning.Parameters) *worker {
	w := &worker{rules: rules, evaluator: evaluator, parameters: parameters, drawClock: spec.Of(rules).Draws.Clock}
	w.drawStep = 100 << drawStepBits / w.drawClock
	w.mostStatic = mostStatic(parameters)
	w.reductions.fill(parameters)
	w.caution.fill(parameters)
	return w
}

func (w *worker) forget() {
	if w.control != nil { // else it has never searched, and its pages are best left untouched
		w.history = history{}
	}
}

// begin readies the worker for a search of p.
func (w *worker) begin(c *control, t *table.Table, p *board.Position, repeated []board.Key, roots []rootMove) {
	w.control, w.table, w.repeated = c, t, repeated
	w.roots = append(w.roots[:0], roots...)
	w.nodes, w.booked, w.nextPoll, w.stopped = 0, 0, c.allowance(0), false
	root := &w.frames[0]
	root.position, root.status = *p, w.rules.Assess(p)
	root.static = w.evaluate(0)
	none := &w.history.continuations[board.NoPiece][0]
	root.after, w.frames[1].cutoffs = [...]*continuation{none, none, none, none}, 0
	w.noteDanger(root)
	for i := range w.killerPlies {
		w.frames[i].killers = [2]board.Move{}
	}
	w.killerPlies, w.choice = 0, Info{}
	w.rankRootsByPromise()
}

// end books the last nodes and lets go of the table, which may be replaced.
func (w *worker) end() {
	w.control.nodes.Add(w.nodes - w.booked)
	w.booked, w.table, w.trying = w.nodes, nil, nil
}

// enter plays m from ply into the next frame. That is one node, however often
// it is then searched. It returns false if the search must stop.
func (w *worker) enter(ply int, m board.Move) bool {
	w.play(ply, m)
	return w.count()
}

// count makes a node of the move just played, unless the search must stop.
func (w *worker) count() bool {
	if w.nodes >= w.nextPoll && !w.poll() {
		return false
	}
	w.nodes++
	return true
}

func (w *worker) play(ply int, m board.Move) {
	parent, child := &w.frames[ply], &w.frames[ply+1]
	w.rules.Play(&child.position, &parent.position, m)
	w.table.Prefetch(child.position.Key())
	child.status = w.rules.Assess(&child.position)
	child.arrival, child.horizon, child.danger, child.exposed = m, parent.horizon, 0, 0
	child.after[0] = &w.history.continuations[parent.position.Mover(m)&15][m.To()]
	child.after[1], child.after[2], child.after[3] = parent.after[0], parent.after[1], parent.after[2]
}

// poll reports whether the search may go on.
func (w *worker) poll() bool {
	allowance := w.control.poll(w.nodes - w.booked)
	w.booked, w.nextPoll, w.stopped = w.nodes, w.nodes+allowance, allowance == 0
	return !w.stopped
}

// extendPV makes m and the next ply's line the best line at ply.
func (w *worker) extendPV(ply int, m board.Move) {
	f, child := &w.frames[ply], &w.frames[ply+1]
	f.pv[0] = m
	f.pvLength = 1 + copy(f.pv[1:], child.pv[:child.pvLength])
}

func (f *frame) line() []board.Move { return slices.Clone(f.pv[:f.pvLength]) }
