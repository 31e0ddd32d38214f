package search

import (
	"conjure/board"
	"conjure/movegen"
)

// scoredMove packs an ordering score, a move and the move's index in its list, from the high bits down. So the maximum of a
// list is its best move, and also says where that move is.
type scoredMove int64

const (
	indexBits = 10 // enough for movegen.MaxMoves
	indexMask = 1<<indexBits - 1
)

func newScoredMove(m board.Move, score, index int) scoredMove {
	return (scoredMove(score)<<32|scoredMove(m))<<indexBits | scoredMove(index)
}

func (r scoredMove) move() board.Move { return board.Move(r >> indexBits) }

// stage is how far a picker has got.
type stage uint8

const (
	stageTTMove stage = iota
	stageGenerateNoisy
	stageGoodNoisy
	stageFirstKiller
	stageSecondKiller
	stageGenerateQuiet
	stageQuiet
	stageBadNoisy
	stageEvasions
)

// movePicker yields the moves of a node, the most promising first. It generates them in stages, since most cutoffs come on
// the first move or two. A threatened side gets only its evasions, which are [movegen.Parries].
//
// In the frame's list, moves[:bad] are the noisy moves that lose material by static exchange evaluation (SEE), which are
// tried last. moves[next:end] are those that remain in the present stage.
type movePicker struct {
	frame          *frame
	ttMove         board.Move
	stage          stage
	skipQuiet      bool
	skipBad        bool
	bad, next, end int
}

// noisyPicker returns the move picker for quiescence search and ProbCut. It yields n's evasions if it is threatened, and
// otherwise the noisy moves that lose no material.
func noisyPicker(n *node) movePicker {
	mp := movePicker{frame: n.frame, ttMove: n.ttEntry.Move(), skipQuiet: true, skipBad: true}
	if !n.status.Has(movegen.Threatened) && !n.position.IsNoisy(mp.ttMove) {
		mp.ttMove = board.NoMove
	}
	return mp
}

// nextMove returns the next move, or NoMove when there are no more.
func (w *worker) nextMove(mp *movePicker) board.Move {
	f := mp.frame
	for {
		switch mp.stage {
		case stageTTMove:
			mp.stage++
			if mp.ttMove != board.NoMove && w.rules.IsLegal(&f.position, mp.ttMove) {
				return mp.ttMove
			}
		case stageGenerateNoisy:
			if f.status.Has(movegen.Threatened) {
				w.generateEvasions(mp)
				mp.stage = stageEvasions
			} else {
				w.generateNoisy(mp)
				mp.stage++
			}
		case stageGoodNoisy:
			if m := w.pickGoodNoisy(mp); m != board.NoMove {
				return m
			}
			mp.stage++
		case stageFirstKiller, stageSecondKiller:
			killer := f.killers[(mp.stage-stageFirstKiller)&1]
			mp.stage++
			if w.isUsableKiller(mp, killer) {
				return killer
			}
		case stageGenerateQuiet:
			if !mp.skipQuiet {
				w.generateQuiet(mp)
			}
			mp.stage++
		case stageQuiet:
			if !mp.skipQuiet && mp.next < mp.end {
				return mp.takeBest()
			}
			if mp.skipBad {
				return board.NoMove
			}
			mp.next, mp.end = 0, mp.bad
			mp.stage++
		default:
			if mp.next == mp.end {
				return board.NoMove
			}
			return mp.takeBest()
		}
	}
}

// isUsableKiller reports whether a killer move is quiet and legal here, and has not been tried as the TT move.
func (w *worker) isUsableKiller(mp *movePicker, killer board.Move) bool {
	p := &mp.frame.position
	return !mp.skipQuiet && killer != board.NoMove && killer != mp.ttMove && !p.IsNoisy(killer) && w.rules.IsLegal(p, killer)
}

func (w *worker) pickGoodNoisy(mp *movePicker) board.Move {
	for mp.next < mp.end {
		m := mp.takeBest()
		if w.evaluator.GainsAtLeast(&mp.frame.position, m, 0) {
			return m
		}
		mp.frame.moves[mp.bad] = newScoredMove(m, -mp.bad, mp.bad)
		mp.bad++
	}
	return board.NoMove
}

func (mp *movePicker) add(m board.Move, score int) {
	mp.frame.moves[mp.end] = newScoredMove(m, score, mp.end)
	mp.end++
}

func (w *worker) generateNoisy(mp *movePicker) {
	for _, m := range w.rules.Generate(&mp.frame.position, movegen.Noisy, &w.buffer) {
		if m != mp.ttMove {
			mp.add(m, w.noisyOrderScore(mp.frame, m))
		}
	}
}

func (w *worker) generateQuiet(mp *movePicker) {
	f := mp.frame
	ttMove, killers := mp.ttMove, f.killers
	for _, m := range w.rules.Generate(&f.position, movegen.Quiet, &w.buffer) {
		if m != ttMove && m != killers[0] && m != killers[1] {
			mp.add(m, w.quietOrderScore(f, m))
		}
	}
}

func (w *worker) generateEvasions(mp *movePicker) {
	for _, m := range w.rules.Generate(&mp.frame.position, movegen.Parries, &w.buffer) {
		if m != mp.ttMove {
			mp.add(m, w.orderScore(mp.frame, m))
		}
	}
}

// orderScore scores any move for ordering, with noisy moves above quiet ones.
func (w *worker) orderScore(f *frame, m board.Move) int {
	const noisyFirst = 1 << 19
	if !f.position.IsNoisy(m) {
		return w.quietOrderScore(f, m)
	}
	return noisyFirst + w.noisyOrderScore(f, m)
}

// quietOrderScore scores a quiet move by its history, and by whether it leaves or enters an attacked square.
func (w *worker) quietOrderScore(f *frame, m board.Move) int {
	piece := f.position.Mover(m)
	return w.history.quietScore(f, piece, m) + int(w.threatBonus[piece&15][f.threatIndex(m)])
}

// noisyOrderScore scores a noisy move by MVV-LVA (most valuable victim, least valuable attacker) and by its history.
func (w *worker) noisyOrderScore(f *frame, m board.Move) int {
	p := &f.position
	return 32*(int(w.evaluator.Gain(p, m))-int(p.Mover(m).Kind())) + w.noisyHistory(f, m)*w.parameters.CaptureHistory/128
}

// takeBest removes and returns the best remaining move, of which there must be one.
func (mp *movePicker) takeBest() board.Move {
	moves := &mp.frame.moves
	// Scanning from both ends gives two independent maxima, which the processor computes in parallel.
	first := moves[mp.next]
	best, other, rest := first, first, moves[mp.next:mp.end]
	for i, j := 1, len(rest)-1; i <= j; i, j = i+1, j-1 {
		best, other = max(best, rest[i]), max(other, rest[j])
	}
	best = max(best, other)
	moves[best&indexMask] = first&^indexMask | best&indexMask
	mp.next++
	return best.move()
}
