package nnue

import (
	"slices"

	"conjure/board"
)

// Stack evaluates positions with a network. It keeps an accumulator for each
// ply of a search, and makes a new one from the ply before by adding and
// subtracting the rows of the features that differ. Any earlier position will
// do as the base, so the search need not tell it of moves, and a skipped ply
// only costs time.
type Stack struct {
	network        *Network
	levels         []level // level 0 stays empty; ply n has level n+1
	added, removed [maxPlanes * 64]Feature
}

// level is an accumulator with the planes that it sums.
type level struct {
	planes Planes
	sums   []int16
}

// NewStack returns a stack for plies up to maxPly.
func NewStack(n *Network, maxPly int) *Stack {
	s := &Stack{network: n, levels: make([]level, maxPly+2)}
	empty := slices.Concat(n.weights.Bias, n.weights.Bias)
	sums := slices.Repeat(empty, len(s.levels))
	for i := range s.levels {
		s.levels[i].sums = sums[i*len(empty):][:len(empty)]
	}
	return s
}

// Evaluate returns the worth of p to the mover.
func (s *Stack) Evaluate(p *board.Position, ply int) int {
	n, base, next := s.network, &s.levels[ply], &s.levels[ply+1]
	n.inputs.fill(&next.planes, p)
	added, removed := 0, 0
	for i, now := range next.planes[:n.inputs.planes] {
		before := base.planes[i]
		if now == before {
			continue
		}
		for rest := now &^ before; rest != 0; rest = rest.Rest() {
			s.added[added] = Feature(i*64) + Feature(rest.First())
			added++
		}
		for rest := before &^ now; rest != 0; rest = rest.Rest() {
			s.removed[removed] = Feature(i*64) + Feature(rest.First())
			removed++
		}
	}
	update(next.sums, base.sums, n.rows, s.added[:added], s.removed[:removed])
	total := int64(weigh(next.sums, n.outputs[p.SideToMove()]))/InputOne + int64(n.weights.OutputBias)
	return int(total * ScorePerUnit / (InputOne * OutputOne))
}
