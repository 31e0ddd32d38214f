package nnue

import (
	"fmt"
	"slices"

	"conjure/board"
)

// The limits of a [Shape].
const (
	// The width of the hidden layer is a multiple of HiddenStep.
	HiddenStep = 64
	MaxHidden  = 1024
	MaxZones   = 8
	MaxBuckets = 16
)

// Shape is the size of a network, and how a position chooses among its weights.
type Shape struct {
	// Hidden is the width of each half of the accumulator.
	Hidden int
	// Each half has a set of rows for every zone, which is known elsewhere as a king bucket.
	// ZoneOf is indexed by the side's king, as that side sees the board. A side without
	// exactly one king is in zone 0.
	Zones  int
	ZoneOf [64]uint8
	// There are output weights for every bucket. BucketOf is indexed by [Pieces].
	Buckets  int
	BucketOf [64]uint8
}

// Plain returns the shape with one zone and one bucket.
func Plain(hidden int) Shape { return Shape{Hidden: hidden, Zones: 1, Buckets: 1} }

// Check returns an error unless a network can have the shape.
func (s *Shape) Check() error {
	switch {
	case s.Hidden < HiddenStep || s.Hidden > MaxHidden || s.Hidden%HiddenStep != 0:
		return fmt.Errorf("the hidden layer is %d wide; expected a multiple of %d up to %d", s.Hidden, HiddenStep, MaxHidden)
	case s.Zones < 1 || s.Zones > MaxZones:
		return fmt.Errorf("there are %d king buckets; expected 1 to %d", s.Zones, MaxZones)
	case s.Buckets < 1 || s.Buckets > MaxBuckets:
		return fmt.Errorf("there are %d output buckets; expected 1 to %d", s.Buckets, MaxBuckets)
	case int(slices.Max(s.ZoneOf[:])) >= s.Zones:
		return fmt.Errorf("a square is in king bucket %d, but the last is %d", slices.Max(s.ZoneOf[:]), s.Zones-1)
	case int(slices.Max(s.BucketOf[:])) >= s.Buckets:
		return fmt.Errorf("a number of pieces is in output bucket %d, but the last is %d", slices.Max(s.BucketOf[:]), s.Buckets-1)
	default:
		return nil
	}
}

// ZoneMap gives the zone of a side by its [King].
type ZoneMap [board.NoSquare + 1]uint8

// ZonesSeenBy returns a side's zones, on a board that may be mirrored left to right.
func (s *Shape) ZonesSeenBy(g *board.Geometry, side board.Color, mirrored bool) (zones ZoneMap) {
	for rest := g.Squares(); rest != 0; rest = rest.Rest() {
		file, rank := g.File(rest.First()), g.Rank(rest.First())
		if mirrored {
			file = g.Files() - 1 - file
		}
		if side == board.Black {
			rank = g.Ranks() - 1 - rank
		}
		zones[rest.First()] = s.ZoneOf[g.At(file, rank)]
	}
	return zones
}

// King returns the square of c's king, or [board.NoSquare] unless there is exactly one.
func King(p *board.Position, c board.Color) board.Square {
	if kings := p.Pieces(c, board.King); kings.Rest() == 0 {
		return kings.First()
	}
	return board.NoSquare
}

// Pieces counts those on the board and in the reserves, up to 63.
func Pieces(p *board.Position) int { return min(p.Occupied().Count()+p.Reserve().Count(), 63) }
