package nnue

import (
	"slices"

	"conjure/board"
)

// Stack evaluates positions with a network. It keeps an accumulator for each
// ply of a search, and makes a new one from an earlier one by adding and
// subtracting the rows of the features that differ. Any position will do as
// the base, so the search need not tell it of moves, and a skipped ply only
// costs time.
type Stack struct {
	network *Network
	levels  []level
	// byPly holds indexes in levels. Ply n has entry n+1, and entry 0 stays the empty board.
	byPly []int
	spare int // the level that is written next
	// visits holds, for each pair of zones, the level by which it was last entered.
	visits []level
	_      [64]byte // keeps another thread's stack off this cache line
}

// level is an accumulator with the planes that it sums.
type level struct {
	planes Planes
	pieces [2]board.Bitboard // by colour
	sums   []int16           // White's half, then Black's
	pair   int               // of zones
	_      [16]byte          // keeps the planes of every level on whole cache lines
}

// NewStack returns a stack for plies up to maxPly.
func NewStack(n *Network, maxPly int) *Stack {
	s := &Stack{network: n, levels: make([]level, maxPly+3+len(n.layers)), byPly: make([]int, maxPly+2), spare: maxPly + 2}
	s.visits = s.levels[maxPly+3:]
	empty := slices.Concat(n.weights.Bias, n.weights.Bias)
	sums := slices.Repeat(empty, len(s.levels))
	for i := range s.levels {
		s.levels[i].sums = sums[i*len(empty):][:len(empty)]
	}
	for i := range s.byPly {
		s.byPly[i] = i
	}
	return s
}

// Evaluate returns the worth of p to the mover.
func (s *Stack) Evaluate(p *board.Position, ply int) int {
	// The ply before is the parent only if that was evaluated. If not, the last sibling is nearer.
	n, nearest, sibling := s.network, s.byPly[ply], s.byPly[ply+1]
	pair := n.pairOf(p)
	if s.levels[sibling].distance(p, pair) < s.levels[nearest].distance(p, pair) {
		nearest = sibling
	}
	base, next := &s.levels[nearest], &s.levels[s.spare]
	s.byPly[ply+1], s.spare = s.spare, sibling
	entersZone := base.pair != pair
	if entersZone {
		base = &s.visits[pair]
	}

	next.pieces, next.pair = [2]board.Bitboard{p.ByColor(board.White), p.ByColor(board.Black)}, pair
	n.weights.Inputs.fill(&next.planes, p)
	bucket := n.weights.BucketOf[Pieces(p)] % MaxBuckets
	total := int64(bestKernel.advance(&n.layers[pair], next, base, n.outputs[bucket][p.SideToMove()]))
	if entersZone {
		base.planes = next.planes
		copy(base.sums, next.sums)
	}
	return int((total/InputOne + int64(n.weights.OutputBias[bucket])) * ScorePerUnit / (InputOne * OutputOne))
}

// distance foretells, cheaply, how many features p has changed. In another pair of zones, that is all.
func (l *level) distance(p *board.Position, pair int) int {
	if l.pair != pair {
		return maxFeatures
	}
	return (l.pieces[board.White] ^ p.ByColor(board.White)).Count() + (l.pieces[board.Black] ^ p.ByColor(board.Black)).Count()
}
