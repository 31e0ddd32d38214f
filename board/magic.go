package board

import (
	"iter"
	"math/bits"
	"sync/atomic"
)

//go:generate go test -run TestMagicFactors -update

// sliderAttacks holds the rook and bishop attacks of all geometries. Its size
// is a power of two so that a mask replaces the bounds check.
var sliderAttacks [1 << 17]Bitboard

// claimedAttacks is the number of entries in use.
var claimedAttacks atomic.Uint32

// magic finds a slider's attacks from one square by perfect hashing: the
// product of the blockers and the factor has a usable index in its top bits.
type magic struct {
	blockers Bitboard
	factor   uint64
	offset   uint32
	shift    uint32
}

// magicFactors are the multipliers of one geometry, by square.
type magicFactors struct{ rook, bishop [64]uint64 }

func (m *magic) index(occupied Bitboard) uint32 {
	return uint32(uint64(occupied&m.blockers) * m.factor >> (m.shift & 63))
}

func (m *magic) attacks(occupied Bitboard) Bitboard {
	return sliderAttacks[(m.offset+m.index(occupied))%uint32(len(sliderAttacks))]
}

// build claims a part of sliderAttacks, and fills it.
func (m *magic) build(r *rays, factor uint64) {
	width := r.indexBits()
	*m = magic{r.blockers, factor, claimedAttacks.Add(1<<width) - 1<<width, uint32(64 - width)}
	own := sliderAttacks[m.offset:][:1<<width]
	// The lines are independent, so one pair's attacks serve every way to block the other pair.
	ahead := r.blockers & (r.lines[0] | r.lines[1])
	for behind := range subsets(r.blockers &^ ahead) {
		attacks := r.attacksBehind(behind)
		for blockers := range subsets(ahead) {
			own[m.index(behind|blockers)] = attacks | r.attacksAhead(blockers)
		}
	}
}

func subsets(set Bitboard) iter.Seq[Bitboard] {
	return func(yield func(Bitboard) bool) {
		for subset := set; yield(subset) && subset != 0; {
			subset = (subset - 1) & set
		}
	}
}

// rays are a slider's four lines from one square.
type rays struct {
	lines    [4]Bitboard // two towards higher squares, then two towards lower
	blockers Bitboard    // the squares whose occupancy matters: all but the ends
}

func (r *rays) indexBits() int { return max(r.blockers.Count(), 1) }

// attacks computes what the tables store.
func (r *rays) attacks(occupied Bitboard) Bitboard {
	return r.attacksAhead(occupied) | r.attacksBehind(occupied)
}

func (r *rays) attacksAhead(occupied Bitboard) Bitboard {
	first, second := r.lines[0]&occupied, r.lines[1]&occupied
	return r.lines[0]&(first^(first-1)) | r.lines[1]&(second^(second-1))
}

func (r *rays) attacksBehind(occupied Bitboard) (attacks Bitboard) {
	for _, line := range r.lines[2:] {
		nearest := bits.Len64(uint64(line&occupied)|1) - 1
		attacks |= line &^ (1<<(nearest&63) - 1)
	}
	return attacks
}
