package search

import (
	"conjure/board"
	"conjure/movegen"
)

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
// The frame's queue holds the moves of the present stage. The noisy moves that lose material by static exchange evaluation
// (SEE) are set aside in the frame, and tried last.
type movePicker struct {
	frame     *frame
	ttMove    board.Move
	stage     stage
	skipQuiet bool
	skipBad   bool
	// The moves set aside are frame.badNoisy[nextBad:endBad].
	nextBad, endBad int
}

// pickNoisy makes a zero move picker serve quiescence search or ProbCut. It then yields n's evasions if it is threatened, and
// otherwise the noisy moves that lose no material.
func (mp *movePicker) pickNoisy(n *node) {
	mp.frame, mp.skipQuiet, mp.skipBad = n.frame, true, true
	if m := n.ttEntry.Move(); n.status.Has(movegen.Threatened) || n.position.IsNoisy(m) {
		mp.ttMove = m
	}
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
			if !mp.skipQuiet && f.queue.peek() != board.NoMove {
				return f.queue.take()
			}
			mp.stage++
		case stageBadNoisy:
			if mp.skipBad || mp.nextBad == mp.endBad {
				return board.NoMove
			}
			mp.nextBad++
			return f.badNoisy[mp.nextBad-1]
		default:
			return f.queue.take()
		}
	}
}

// upcoming returns the move that is likely to be picked next, or NoMove if that is not known yet.
func (mp *movePicker) upcoming() board.Move {
	f := mp.frame
	switch {
	case mp.stage == stageEvasions, mp.stage == stageQuiet && !mp.skipQuiet, mp.stage == stageGoodNoisy && f.queue.peek() != board.NoMove:
		return f.queue.peek()
	case mp.stage <= stageGoodNoisy:
		return f.killers[0]
	case mp.stage == stageSecondKiller:
		return f.killers[1]
	default:
		return board.NoMove
	}
}

// isUsableKiller reports whether a killer move is quiet and legal here, and has not been tried as the TT move.
func (w *worker) isUsableKiller(mp *movePicker, killer board.Move) bool {
	p := &mp.frame.position
	return !mp.skipQuiet && killer != board.NoMove && killer != mp.ttMove && !p.IsNoisy(killer) && w.rules.IsLegal(p, killer)
}

func (w *worker) pickGoodNoisy(mp *movePicker) board.Move {
	f := mp.frame
	for f.queue.peek() != board.NoMove {
		m := f.queue.take()
		if w.evaluator.GainsAtLeast(&f.position, m, 0) {
			return m
		}
		f.badNoisy[mp.endBad] = m
		mp.endBad++
	}
	return board.NoMove
}

func (w *worker) generateNoisy(mp *movePicker) {
	f := mp.frame
	f.queue.clear()
	for _, m := range w.rules.Generate(&f.position, movegen.Noisy, &w.buffer) {
		if m != mp.ttMove {
			f.queue.add(m, w.noisyOrderScore(f, m))
		}
	}
	f.queue.start()
}

// generateQuiet scores each move by its history, and by whether it leaves or enters an attacked square. It is the busiest
// loop of move ordering, and must not be inlined, or it would lose its registers.
//
//go:noinline
func (w *worker) generateQuiet(mp *movePicker) {
	f := mp.frame
	ttMove, killers, tables := mp.ttMove, f.killers, w.history.quietTables(f)
	f.queue.clear()
	for _, m := range w.rules.Generate(&f.position, movegen.Quiet, &w.buffer) {
		if m != ttMove && m != killers[0] && m != killers[1] {
			piece, threat := f.position.Mover(m), f.threatIndex(m)
			f.queue.add(m, w.history.quietScore(tables, newPieceTo(piece, m), m, threat)+int(w.threatBonus[piece&15][threat]))
		}
	}
	f.queue.start()
}

func (w *worker) generateEvasions(mp *movePicker) {
	f := mp.frame
	f.queue.clear()
	for _, m := range w.rules.Generate(&f.position, movegen.Parries, &w.buffer) {
		if m != mp.ttMove {
			f.queue.add(m, w.orderScore(f, m))
		}
	}
	f.queue.start()
}

// orderScore scores any move for ordering, with noisy moves above quiet ones.
func (w *worker) orderScore(f *frame, m board.Move) int {
	const noisyFirst = 1 << 19
	if f.position.IsNoisy(m) {
		return noisyFirst + w.noisyOrderScore(f, m)
	}
	piece := f.position.Mover(m)
	return w.quietHistory(f, piece, m) + int(w.threatBonus[piece&15][f.threatIndex(m)])
}

// noisyOrderScore scores a noisy move by MVV-LVA (most valuable victim, least valuable attacker) and by its history.
func (w *worker) noisyOrderScore(f *frame, m board.Move) int {
	p := &f.position
	return 32*(int(w.evaluator.Gain(p, m))-int(p.Mover(m).Kind())) + w.noisyHistory(f, m)*w.parameters.CaptureHistory/128
}
