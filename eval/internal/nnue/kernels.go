package nnue

// layer is the hidden layer for one zone of each side, as the kernels read it.
type layer struct {
	planes int     // in use
	width  int     // a multiple of the kernel's lanes
	rows   []int16 // width for each feature of each zone
	first  int     // where White's zone begins in rows
	// opposite holds the row of each feature in Black's half, counted from first. In White's it has its own.
	opposite [maxFeatures]int16
}

// kernel is a way to do what advanceGo does. Its value is the lanes of its
// vectors: it takes any width that is a multiple of that, as [HiddenStep] is.
type kernel int

const plainGo kernel = 1

// bestKernel is the fastest that this processor can run.
var bestKernel = kernels()[0]

// advanceGo makes the sums of next from those of base, by the rows of the features
// that differ, and returns their weighted total, clipped and squared. It defines
// the result: the vector kernels wrap round alike.
func advanceGo(l *layer, next, base *level, weights []int16) (total int32) {
	sums := next.sums
	copy(sums, base.sums)
	white, black := sums[:l.width], sums[l.width:][:l.width]
	row := func(f int16) []int16 { return l.rows[l.first+int(f)*l.width:][:len(white)] }
	for plane, now := range next.planes[:l.planes] {
		for rest := now ^ base.planes[plane]; rest != 0; rest = rest.Rest() {
			f, sign := int16(plane*64)+int16(rest.First()), int16(-1)
			if now.Has(rest.First()) {
				sign = 1
			}
			own, other := row(f), row(l.opposite[f])
			for i := range white {
				white[i] += sign * own[i]
				black[i] += sign * other[i]
			}
		}
	}
	for i, weight := range weights[:len(sums)] {
		clipped := int32(min(max(sums[i], 0), InputOne))
		total += clipped * clipped * int32(weight)
	}
	return total
}
