package fit

import (
	"math"

	"conjure/board"
)

// sample is a stored position, followed by those after it. Its first word holds the
// number of its edits, the side to move and its sightings; its second is its share.
type sample []edit

const (
	headerWords = 2
	sideShift   = 7
	oneSighting = 1 << 8
)

func (s sample) edits() []edit     { return s[headerWords:][:s[0]&(1<<sideShift-1)] }
func (s sample) side() board.Color { return board.Color(s[0] >> sideShift & 1) }
func (s sample) next() sample      { return s[headerWords+len(s.edits()):] }

// sightings returns how many labels the share is the mean of.
func (s sample) sightings() int { return int(s[0] / oneSighting) }

// share returns the share of the points that the mover should expect, in 16 bits.
func (s sample) share() uint16 { return uint16(s[1]) }

func shareOf(fixed uint16) float32 { return float32(fixed) / math.MaxUint16 }

// apply turns p, the position before in the run or else an empty one, into the sample's.
func (s sample) apply(p *board.Position) {
	for _, e := range s.edits() {
		e.apply(p)
	}
	p.SetSideToMove(s.side())
}

// label adds a sighting, unless no more can be counted.
func (s sample) label(label float32) {
	if s.sightings() < math.MaxUint8 {
		s[0] += oneSighting
		mean := shareOf(s.share())
		mean += (min(max(label, 0), 1) - mean) / float32(s.sightings())
		s[1] = edit(mean*math.MaxUint16 + 0.5)
	}
}

// copies is how often the sample is learnt in an epoch: the root of its sightings. Common
// positions decide games, and their labels are the surest, but at full weight they would crowd out the rest.
func (s sample) copies() int { return int(math.Sqrt(float64(s.sightings()))) }

// address is where a sample begins, in words. Later samples have greater ones.
type address uint32

// store holds samples in blocks, so that growing copies nothing.
type store struct{ blocks [][]edit }

const (
	blockWords = 1 << 18
	maxBlocks  = 1 << 32 / blockWords
)

func (st *store) at(a address) sample { return st.blocks[a/blockWords][a%blockWords:] }

// end returns an address beyond those of all the samples so far.
func (st *store) end() address {
	if len(st.blocks) == 0 {
		return 0
	}
	last := len(st.blocks) - 1
	return address(last)*blockWords + address(len(st.blocks[last]))
}

// hasRoom reports whether any sample would fit the present block.
func (st *store) hasRoom() bool {
	return len(st.blocks) > 0 && len(st.blocks[len(st.blocks)-1])+headerWords+subjects < blockWords
}

// add stores a sample that has no label yet.
func (st *store) add(side board.Color, edits []edit) address {
	if !st.hasRoom() {
		st.blocks = append(st.blocks, make([]edit, 0, blockWords))
	}
	a, block := st.end(), &st.blocks[len(st.blocks)-1]
	*block = append(append(*block, edit(len(edits))|edit(side)<<sideShift, 0), edits...)
	return a
}
