package nnue

// layer is the hidden layer, as the kernels read it.
type layer struct {
	width int     // a multiple of the kernel's lanes
	rows  []int16 // width for each feature
	// opposite holds the row of each feature in Black's half. In White's it has its own.
	opposite [maxFeatures]Feature
}

// kernel is a way to do what advanceGo does. Its value is the lanes of its
// vectors: it takes any width that is a multiple of that, as [HiddenStep] is.
type kernel int

const plainGo kernel = 1

// bestKernel is the fastest that this processor can run.
var bestKernel = kernels()[0]

// advanceGo sets sums to base with the rows of the changes added and subtracted,
// and returns the weighted total of the clipped and squared sums. These three
// have two halves. It defines the result: the vector kernels wrap round alike.
func advanceGo(l *layer, c *Changes, sums, base, weights []int16) (total int32) {
	copy(sums, base)
	white, black := sums[:l.width], sums[l.width:][:l.width]
	row := func(f Feature) []int16 { return l.rows[int(f)*l.width:][:len(white)] }
	for _, f := range c.Added() {
		own, other := row(f), row(l.opposite[f])
		for i := range white {
			white[i] += own[i]
			black[i] += other[i]
		}
	}
	for _, f := range c.Removed() {
		own, other := row(f), row(l.opposite[f])
		for i := range white {
			white[i] -= own[i]
			black[i] -= other[i]
		}
	}
	for i, weight := range weights[:len(sums)] {
		clipped := int32(min(max(sums[i], 0), InputOne))
		total += clipped * clipped * int32(weight)
	}
	return total
}
