package nnue

// The kernels in plain Go define the results. Sums wrap round exactly as they
// do in the vector versions.

// updateGo sets sums to base plus the added rows less the removed ones.
func updateGo(sums, base, rows []int16, added, removed []Feature) {
	copy(sums, base)
	for _, f := range added {
		for i, weight := range rows[int(f)*len(sums):][:len(sums)] {
			sums[i] += weight
		}
	}
	for _, f := range removed {
		for i, weight := range rows[int(f)*len(sums):][:len(sums)] {
			sums[i] -= weight
		}
	}
}

// weighGo returns the weighted total of the clipped and squared sums.
func weighGo(sums, weights []int16) (total int32) {
	for i, weight := range weights[:len(sums)] {
		clipped := int32(min(max(sums[i], 0), InputOne))
		total += clipped * clipped * int32(weight)
	}
	return total
}
