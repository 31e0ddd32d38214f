package perft

import (
	"sync/atomic"

	"conjure/board"
	"conjure/movegen"
)

// frame holds the position and the move list of one ply, so that the walk need not allocate.
type frame struct {
	position board.Position
	moves    movegen.MoveBuffer
}

// walker counts subtrees on one goroutine, and allocates nothing while it does.
type walker struct {
	rules         movegen.Rules
	table         *table // or nil
	noBulk, stats bool
	stop          *atomic.Bool // set to cancel, or on overflow; the counts are then worthless
	frames        []frame      // indexed by the depth that remains
}

// walk returns the tally of the position in the frame for a depth above 0.
func (w *walker) walk(depth int) (sum tally) {
	switch {
	case depth == 1:
		return w.lastPly()
	case w.stop.Load():
		return sum
	}
	here, next := &w.frames[depth], &w.frames[depth-1].position
	if w.table != nil && w.table.load(&here.position, depth, &sum) {
		return sum
	}
	switch {
	case depth == 2 && !w.noBulk:
		sum[nodes] = uint64(w.rules.CountTwoPlies(&here.position, &here.moves))
	case depth == 3 && !w.noBulk && w.table == nil:
		sum[nodes] = w.lastThreePlies()
	default:
		for _, m := range w.rules.Generate(&here.position, movegen.All, &here.moves) {
			w.rules.Play(next, &here.position, m)
			if below := w.walk(depth - 1); !sum.add(&below) {
				w.stop.Store(true)
			}
		}
	}
	if w.table != nil && !w.stop.Load() {
		w.table.store(&here.position, depth, &sum)
	}
	return sum
}

// lastThreePlies counts depth 3 in a plain integer. It is the most frequent call, where adding whole tallies would be slow.
func (w *walker) lastThreePlies() uint64 {
	rules, here, next := w.rules, &w.frames[3], &w.frames[2]
	leaves := 0
	for _, m := range rules.Generate(&here.position, movegen.All, &here.moves) {
		rules.Play(&next.position, &here.position, m)
		leaves += rules.CountTwoPlies(&next.position, &next.moves)
	}
	return uint64(leaves)
}

func (w *walker) lastPly() (sum tally) {
	rules, here, leaf := w.rules, &w.frames[1], &w.frames[0].position
	if !w.noBulk {
		return tally{nodes: uint64(rules.Count(&here.position))}
	}
	for _, m := range rules.Generate(&here.position, movegen.All, &here.moves) {
		rules.Play(leaf, &here.position, m)
		if w.stats {
			sum.note(rules, &here.position, leaf, m)
		} else {
			sum[nodes]++
		}
	}
	return sum
}
