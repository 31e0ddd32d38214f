package search

import (
	"math/bits"

	"conjure/board"
	"conjure/search/internal/tuning"
)

// onePly is the unit of fractional reductions.
const onePly = 100

// reductions holds how much less deep a late move is searched, by depth and by
// the move's number, in hundredths of a ply.
type reductions [64][64]int16

func (r *reductions) fill(p *tuning.Parameters) {
	for depth := 1; depth < len(r); depth++ {
		for number := 1; number < len(r[depth]); number++ {
			r[depth][number] = int16(p.ReductionBase + p.ReductionSlope*logarithm(depth)*logarithm(number)>>16)
		}
	}
}

func (r *reductions) of(depth, number int) int { return int(r[min(depth, 63)&63][min(number, 63)&63]) }

// lateness returns what a move's number and merit take off its depth, in hundredths of a ply.
func (w *worker) lateness(n *node, c *candidate) int {
	return w.reductions.of(n.depth, c.number) - int(int32(c.merit*onePly)/int32(w.parameters.MeritPerPly))
}

// reduction returns how many plies less deep the move just entered is searched at first.
func (w *worker) reduction(n *node, c *candidate) int {
	const manyCutoffs = 3
	if n.depth < 2 || n.ply == 0 && c.number <= 2 {
		return 0
	}
	p, hint, placement := w.parameters, n.entry.Move(), c.move.Type() == board.Creation || c.move.Type() == board.Drop
	r := w.lateness(n, c) +
		when(c.quiet && placement, p.PlacementReduction) +
		when(n.expectCut, p.CutNodeReduction) +
		when(!n.improving, p.WorseningReduction) +
		when(c.quiet && hint != board.NoMove && n.position.IsNoisy(hint), p.NoisyHintReduction) +
		when(w.frames[n.ply+1].cutoffs >= manyCutoffs, p.RefutedReduction) -
		when(!c.quiet, p.NoisyRelief) -
		when(c.move == n.killers[0], p.KillerRelief) -
		when(w.threatens(n), p.ThreatRelief) -
		when(n.pv, p.OpenRelief) -
		when(n.prominent, p.ProminentRelief)
	return max(r/onePly, 0)
}

func when(condition bool, value int) int {
	if condition {
		return value
	}
	return 0
}

// logarithm returns about 256 ln(n). It uses integers because floating point
// rounds differently between processors, and node counts must not.
func logarithm(n int) int {
	const ln2, bow = 177, 61 // bow lifts the chord between two powers of two onto the curve
	whole := bits.Len(uint(n)) - 1
	fraction := n<<8>>whole - 256
	return ln2*whole + (ln2*fraction+bow*fraction*(256-fraction)>>8)>>8
}
