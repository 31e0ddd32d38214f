package search

import (
	"math/bits"

	"conjure/board"
	"conjure/search/internal/tuning"
)

// onePly is the unit of fractional reductions.
const onePly = 100

// reductions gives the late move reductions (LMR) for a move's depth, number and history, in hundredths of a ply.
type reductions struct {
	byDepthAndNumber [64][64]int16
	// perHistory is the relief for one point of history, in fixed point, which spares each move a division.
	perHistory int
}

const perHistoryBits = 20

func (r *reductions) fill(p *tuning.Parameters) {
	for depth := 1; depth < len(r.byDepthAndNumber); depth++ {
		for number := 1; number < len(r.byDepthAndNumber[depth]); number++ {
			r.byDepthAndNumber[depth][number] = int16(p.LMRBase + p.LMRSlope*logarithm(depth)*logarithm(number)>>16)
		}
	}
	r.perHistory = onePly << perHistoryBits / p.LMRHistoryDivisor
}

func (r *reductions) of(depth, number, history int) int {
	return int(r.byDepthAndNumber[min(depth, 63)&63][min(number, 63)&63]) - int(int64(history)*int64(r.perHistory)>>perHistoryBits)
}

// reduction returns the late move reduction of the move just entered, in plies.
func (w *worker) reduction(n *node, c *candidate) int {
	const manyCutoffs = 3
	if n.depth < 2 || n.ply == 0 && c.number <= 2 {
		return 0
	}
	p, ttMove, placement := w.parameters, n.ttEntry.Move(), c.move.Type() == board.Creation || c.move.Type() == board.Drop
	r := c.reduction +
		when(c.quiet && placement, p.LMRPlacement) +
		when(n.cutNode, p.LMRCutNode) +
		when(n.cutNode && ttMove == board.NoMove, p.LMRNoTTMove) +
		when(n.ttPV && !n.pv && n.ttEntry.Score(n.ply) <= n.alpha, p.LMRTTPVFailLow) +
		when(!n.improving, p.LMRNotImproving) +
		when(c.quiet && ttMove != board.NoMove && n.position.IsNoisy(ttMove), p.LMRNoisyTTMove) +
		when(w.frames[n.ply+1].cutoffCount >= manyCutoffs, p.LMRCutoffCount) -
		when(!c.quiet, p.LMRNoisy) -
		when(c.move == n.killers[0], p.LMRKiller) -
		when(w.threatens(n), p.LMRThreat) -
		when(n.pv, p.LMRPV) -
		when(n.ttPV, p.LMRTTPV)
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
	const ln2, bow = 177, 61 // bow is a quadratic correction to the linear interpolation between powers of two
	whole := bits.Len(uint(n)) - 1
	fraction := n<<8>>whole - 256
	return ln2*whole + (ln2*fraction+bow*fraction*(256-fraction)>>8)>>8
}
