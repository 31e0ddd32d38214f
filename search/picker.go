package search

import (
	"conjure/board"
	"conjure/movegen"
)

// rankedMove packs a merit, a move and the move's place in a list, in that order,
// so that the better move is the greater and tells where it is.
type rankedMove int64

const (
	placeBits = 10 // enough for movegen.MaxMoves
	placeMask = 1<<placeBits - 1
)

func rank(m board.Move, merit, place int) rankedMove {
	return (rankedMove(merit)<<32|rankedMove(m))<<placeBits | rankedMove(place)
}

func (r rankedMove) move() board.Move { return board.Move(r >> placeBits) }

// stage is how far a picker has got.
type stage uint8

const (
	stageHint stage = iota
	stageListNoisy
	stageGoodNoisy
	stageFirstKiller
	stageSecondKiller
	stageListQuiet
	stageQuiet
	stageBadNoisy
	stageParries
)

// picker hands out the moves of a node, likeliest first. It generates them in
// stages, since most nodes that cut off do so on the first move or two.
//
// In the frame's list, moves[:bad] are the noisy moves that lose material, put
// off until last, and moves[next:end] are the present stage's still to come.
type picker struct {
	frame          *frame
	hint           board.Move // from the transposition table
	stage          stage
	skipQuiet      bool
	skipBad        bool
	bad, next, end int
}

// noisyPicker returns a picker of n's parries or, if it is not threatened, of the noisy moves that lose no material.
func noisyPicker(n *node) picker {
	pk := picker{frame: n.frame, hint: n.entry.Move(), skipQuiet: true, skipBad: true}
	if !n.status.Has(movegen.Threatened) && !n.position.IsNoisy(pk.hint) {
		pk.hint = board.NoMove
	}
	return pk
}

// pick returns the next move, or NoMove when there are no more.
func (w *worker) pick(pk *picker) board.Move {
	f := pk.frame
	for {
		switch pk.stage {
		case stageHint:
			pk.stage++
			if pk.hint != board.NoMove && w.rules.IsLegal(&f.position, pk.hint) {
				return pk.hint
			}
		case stageListNoisy:
			if f.status.Has(movegen.Threatened) {
				w.listParries(pk)
				pk.stage = stageParries
			} else {
				w.listNoisy(pk)
				pk.stage++
			}
		case stageGoodNoisy:
			if m := w.pickGoodNoisy(pk); m != board.NoMove {
				return m
			}
			pk.stage++
		case stageFirstKiller, stageSecondKiller:
			killer := f.killers[(pk.stage-stageFirstKiller)&1]
			pk.stage++
			if w.suits(pk, killer) {
				return killer
			}
		case stageListQuiet:
			if !pk.skipQuiet {
				w.listQuiet(pk)
			}
			pk.stage++
		case stageQuiet:
			if !pk.skipQuiet && pk.next < pk.end {
				return pk.takeBest()
			}
			if pk.skipBad {
				return board.NoMove
			}
			pk.next, pk.end = 0, pk.bad
			pk.stage++
		default:
			if pk.next == pk.end {
				return board.NoMove
			}
			return pk.takeBest()
		}
	}
}

// suits reports whether a killer is worth handing out here, and legal.
func (w *worker) suits(pk *picker, killer board.Move) bool {
	p := &pk.frame.position
	return !pk.skipQuiet && killer != board.NoMove && killer != pk.hint && !p.IsNoisy(killer) && w.rules.IsLegal(p, killer)
}

func (w *worker) pickGoodNoisy(pk *picker) board.Move {
	for pk.next < pk.end {
		m := pk.takeBest()
		if w.evaluator.GainsAtLeast(&pk.frame.position, m, 0) {
			return m
		}
		pk.frame.moves[pk.bad] = rank(m, -pk.bad, pk.bad)
		pk.bad++
	}
	return board.NoMove
}

func (pk *picker) add(m board.Move, merit int) {
	pk.frame.moves[pk.end] = rank(m, merit, pk.end)
	pk.end++
}

func (w *worker) listNoisy(pk *picker) {
	for _, m := range w.rules.Generate(&pk.frame.position, movegen.Noisy, &w.buffer) {
		if m != pk.hint {
			pk.add(m, w.noisyPromise(pk.frame, m))
		}
	}
}

func (w *worker) listQuiet(pk *picker) {
	f := pk.frame
	hint, killers := pk.hint, f.killers
	for _, m := range w.rules.Generate(&f.position, movegen.Quiet, &w.buffer) {
		if m != hint && m != killers[0] && m != killers[1] {
			pk.add(m, w.quietPromise(f, m))
		}
	}
}

func (w *worker) listParries(pk *picker) {
	for _, m := range w.rules.Generate(&pk.frame.position, movegen.Parries, &w.buffer) {
		if m != pk.hint {
			pk.add(m, w.promise(pk.frame, m))
		}
	}
}

// promise ranks any move, the noisy ones first.
func (w *worker) promise(f *frame, m board.Move) int {
	const noisyFirst = 1 << 19
	if !f.position.IsNoisy(m) {
		return w.quietPromise(f, m)
	}
	return noisyFirst + w.noisyPromise(f, m)
}

// quietPromise ranks a quiet move: by its merit, and by whether it takes a piece out of danger or into it.
func (w *worker) quietPromise(f *frame, m board.Move) int {
	piece := f.position.Mover(m)
	return w.history.ofQuiet(f, piece, m) + int(w.caution[piece&15][f.exposure(m)])
}

// noisyPromise ranks a noisy move: the greatest gain first, by the least valuable piece, unless its merit says otherwise.
func (w *worker) noisyPromise(f *frame, m board.Move) int {
	p := &f.position
	return 32*(int(w.evaluator.Gain(p, m))-int(p.Mover(m).Kind())) + w.noisyMerit(f, m)*w.parameters.CaptureHistory/128
}

// takeBest removes and returns the best of the moves to come, of which there must be one.
func (pk *picker) takeBest() board.Move {
	moves := &pk.frame.moves
	// Two runs, from either end, do not wait for each other.
	first := moves[pk.next]
	best, other, rest := first, first, moves[pk.next:pk.end]
	for i, j := 1, len(rest)-1; i <= j; i, j = i+1, j-1 {
		best, other = max(best, rest[i]), max(other, rest[j])
	}
	best = max(best, other)
	moves[best&placeMask] = first&^placeMask | best&placeMask
	pk.next++
	return best.move()
}
