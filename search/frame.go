package search

import (
	"slices"

	"conjure/board"
	"conjure/eval"
	"conjure/internal/base/memory"
	"conjure/movegen"
)

// frame is what the search keeps for each ply of the line that it is in.
type frame struct {
	position         board.Position
	status           movegen.Status
	hasThreatFilter  bool
	rawEval          eval.Score     // the evaluator's score; noScore under a threat
	staticEval       eval.Score     // rawEval after damping and correction history
	uncertainty      eval.Score     // the size of that correction
	reduction        int            // the plies by which the present search of this position is reduced
	lastMove         board.Move     // the move that led here
	recent           [4]pieceTo     // the last four moves, the latest first
	threats          board.Bitboard // the squares that the opponent attacks; set by findThreats
	threatenedPieces board.Bitboard // the pieces on those squares
	cutoffCount      int            // the beta cutoffs at this ply since the grandparent was entered
	repetitionStart  int            // the earliest ply that this position could repeat
	killers          [2]board.Move
	pvLength         int
	threatFilter     movegen.ThreatFilter // made when it is first needed
	tried            [maxTried]board.Move
	queue            moveQueue
	badNoisy         [movegen.MaxMoves]board.Move
	pv               [maxPly + 2]board.Move
}

// enter plays m from ply into the next frame and counts it as one node, however often it is then searched. It returns false
// if the search must stop.
func (w *worker) enter(ply int, m board.Move) bool {
	w.play(ply, m)
	return w.countNode()
}

func (w *worker) play(ply int, m board.Move) {
	parent, child := &w.frames[ply], &w.frames[ply+1]
	w.rules.Play(&child.position, &parent.position, m)
	key := child.position.Key()
	w.tt.Prefetch(key)
	memory.Prefetch(w.evalCache.entry(key))
	w.lineKeys[ply+1], child.status = key, w.rules.Assess(&child.position)
	child.lastMove, child.repetitionStart, child.threats, child.threatenedPieces = m, parent.repetitionStart, 0, 0
	child.reduction = 0
	child.recent[0] = newPieceTo(parent.position.Mover(m), m)
	child.recent[1], child.recent[2], child.recent[3] = parent.recent[0], parent.recent[1], parent.recent[2]
	if child.position.HalfmoveClock() == 0 && w.progressIsFinal {
		child.repetitionStart = ply + 1
	}
}

// prefetch starts to load the TT entry that m is likely to lead to. The table is too large for the cache, and after m is
// played there is too little else to do while the memory answers.
func (w *worker) prefetch(f *frame, m board.Move) {
	if m != board.NoMove {
		w.tt.Prefetch(f.position.LikelyKeyAfter(m))
	}
}

// extendPV makes m and the next ply's line the best line at ply.
func (w *worker) extendPV(ply int, m board.Move) {
	f, child := &w.frames[ply], &w.frames[ply+1]
	f.pv[0] = m
	f.pvLength = 1 + copy(f.pv[1:], child.pv[:child.pvLength])
}

func (f *frame) line() []board.Move { return slices.Clone(f.pv[:f.pvLength]) }
