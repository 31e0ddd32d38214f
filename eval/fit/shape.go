package fit

import (
	"cmp"
	"fmt"
	"math/bits"

	"conjure/board"
	"conjure/eval/internal/nnue"
)

// sizes returns the shape that the settings ask for, without its maps. What they leave at zero is as in usual.
func (s Settings) sizes(usual nnue.Shape) (nnue.Shape, error) {
	shape := nnue.Shape{Hidden: cmp.Or(s.Hidden, usual.Hidden), Zones: cmp.Or(s.KingBuckets, usual.Zones), Buckets: cmp.Or(s.OutputBuckets, usual.Buckets)}
	switch err := shape.Check(); {
	case err != nil:
		return shape, err
	case shape.Zones != usual.Zones && bits.OnesCount(uint(shape.Zones)) != 1:
		return shape, fmt.Errorf("there are %d king buckets; expected 1, 2, 4 or 8", shape.Zones)
	case shape.Hidden < usual.Hidden:
		return shape, fmt.Errorf("a network that is %d wide cannot be narrowed to %d", usual.Hidden, shape.Hidden)
	case shape.Zones < usual.Zones:
		return shape, fmt.Errorf("a network with %d king buckets cannot be cut to %d", usual.Zones, shape.Zones)
	default:
		return shape, nil
	}
}

// shapeFor returns the shape that the settings ask for. It keeps the maps of usual where it keeps the numbers.
func (s Settings) shapeFor(d *Data, usual nnue.Shape) (nnue.Shape, error) {
	shape, err := s.sizes(usual)
	if shape.ZoneOf = usual.ZoneOf; shape.Zones != usual.Zones {
		shape.ZoneOf = divideBoard(d.rules.Geometry(), shape.Zones)
	}
	if shape.BucketOf = usual.BucketOf; shape.Buckets != usual.Buckets {
		shape.BucketOf = divideEvenly(&d.byPieces, shape.Buckets)
	}
	return shape, err
}

// divideBoard tells left from right, then the two home ranks from the others, and then the wings from the middle.
func divideBoard(g *board.Geometry, zones int) (zoneOf [64]uint8) {
	for rest := g.Squares(); rest != 0; rest = rest.Rest() {
		s := rest.First()
		file := g.File(s)
		for i, isSo := range []bool{2*file >= g.Files(), g.Rank(s) >= 2, 4*min(file, g.Files()-1-file) >= g.Files()-1} {
			if isSo && 1<<i < zones {
				zoneOf[s] |= 1 << i
			}
		}
	}
	return zoneOf
}

// divideEvenly gives each bucket about as many of the positions, which are counted by their pieces.
func divideEvenly(counts *[64]int64, buckets int) (bucketOf [64]uint8) {
	var total, fewer int64
	for _, n := range counts {
		total += n
	}
	for pieces, n := range counts {
		// A number that no position has joins its neighbour, and not a bucket that would learn nothing.
		if n == 0 && pieces > 0 && fewer > 0 {
			bucketOf[pieces] = bucketOf[pieces-1]
			continue
		}
		bucketOf[pieces] = uint8((2*fewer + n) * int64(buckets) / (2*total + 1))
		if fewer == 0 {
			for unseen := range pieces {
				bucketOf[unseen] = bucketOf[pieces]
			}
		}
		fewer += n
	}
	return bucketOf
}
