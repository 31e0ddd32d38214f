package nnue

import (
	"fmt"
	"slices"

	"conjure/board"
)

// The limits of a [Shape].
const (
	// The width of the hidden layer is a multiple of HiddenStep.
	HiddenStep       = 64
	MaxHidden        = 1024
	MaxKingBuckets   = 8
	MaxOutputBuckets = 16
)

// Shape is the size of a network, and how a position selects its buckets.
type Shape struct {
	// Hidden is the width of each half of the accumulator.
	Hidden int
	// Each king bucket has its own feature transformer weights. KingBucketOf is indexed by the square of a side's king, from
	// that side's perspective. A side without exactly one king is in bucket 0.
	KingBuckets  int
	KingBucketOf [64]uint8
	// Each output bucket has its own output layer. OutputBucketOf is indexed by [Pieces].
	OutputBuckets  int
	OutputBucketOf [64]uint8
}

// Plain returns the shape with one king bucket and one output bucket.
func Plain(hidden int) Shape { return Shape{Hidden: hidden, KingBuckets: 1, OutputBuckets: 1} }

// Check returns an error unless a network can have the shape.
func (s *Shape) Check() error {
	switch {
	case s.Hidden < HiddenStep || s.Hidden > MaxHidden || s.Hidden%HiddenStep != 0:
		return fmt.Errorf("the hidden layer is %d wide; expected a multiple of %d up to %d", s.Hidden, HiddenStep, MaxHidden)
	case s.KingBuckets < 1 || s.KingBuckets > MaxKingBuckets:
		return fmt.Errorf("there are %d king buckets; expected 1 to %d", s.KingBuckets, MaxKingBuckets)
	case s.OutputBuckets < 1 || s.OutputBuckets > MaxOutputBuckets:
		return fmt.Errorf("there are %d output buckets; expected 1 to %d", s.OutputBuckets, MaxOutputBuckets)
	case int(slices.Max(s.KingBucketOf[:])) >= s.KingBuckets:
		return fmt.Errorf("a square is in king bucket %d, but the last is %d", slices.Max(s.KingBucketOf[:]), s.KingBuckets-1)
	case int(slices.Max(s.OutputBucketOf[:])) >= s.OutputBuckets:
		return fmt.Errorf("a number of pieces is in output bucket %d, but the last is %d", slices.Max(s.OutputBucketOf[:]), s.OutputBuckets-1)
	default:
		return nil
	}
}

// KingBucketMap gives a side's king bucket by its [King].
type KingBucketMap [board.NoSquare + 1]uint8

// KingBucketsSeenBy returns a side's king buckets by the king's real square, on a board that may be mirrored left to right.
func (s *Shape) KingBucketsSeenBy(g *board.Geometry, side board.Color, mirrored bool) (kingBuckets KingBucketMap) {
	for rest := g.Squares(); rest != 0; rest = rest.Rest() {
		file, rank := g.File(rest.First()), g.Rank(rest.First())
		if mirrored {
			file = g.Files() - 1 - file
		}
		if side == board.Black {
			rank = g.Ranks() - 1 - rank
		}
		kingBuckets[rest.First()] = s.KingBucketOf[g.At(file, rank)]
	}
	return kingBuckets
}

// King returns the square of c's king, or [board.NoSquare] unless there is exactly one.
func King(p *board.Position, c board.Color) board.Square {
	if kings := p.Pieces(c, board.King); kings.Rest() == 0 {
		return kings.First()
	}
	return board.NoSquare
}

// Pieces counts the pieces on the board and in the reserves, up to 63.
func Pieces(p *board.Position) int { return min(p.Occupied().Count()+p.Reserve().Count(), 63) }
