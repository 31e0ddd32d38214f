package search

import (
	"math/bits"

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

// logarithm returns about 256 ln(n). It uses integers because floating point
// rounds differently between processors, and node counts must not.
func logarithm(n int) int {
	const ln2, bow = 177, 61 // bow lifts the chord between two powers of two onto the curve
	whole := bits.Len(uint(n)) - 1
	fraction := n<<8>>whole - 256
	return ln2*whole + (ln2*fraction+bow*fraction*(256-fraction)>>8)>>8
}
