package board

import "math/bits"

//go:generate go test -run TestMagicFactors -update

// sliderAttacks holds the rook and bishop attacks of all geometries. Its size
// is a power of two so that a mask replaces the bounds check.
var sliderAttacks [1 << 17]Bitboard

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

// build fills the front of free, a tail of sliderAttacks, and returns the rest.
func (m *magic) build(r *rays, factor uint64, free []Bitboard) []Bitboard {
	width := r.indexBits()
	*m = magic{r.blockers, factor, uint32(len(sliderAttacks) - len(free)), uint32(64 - width)}
	for subset := r.blockers; ; subset = (subset - 1) & r.blockers {
		free[m.index(subset)] = r.attacks(subset)
		if subset == 0 {
			return free[1<<width:]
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
func (r *rays) attacks(occupied Bitboard) (attacks Bitboard) {
	for _, line := range r.lines[:2] {
		hits := line & occupied
		attacks |= line & (hits ^ (hits - 1))
	}
	for _, line := range r.lines[2:] {
		nearest := bits.Len64(uint64(line&occupied)|1) - 1
		attacks |= line &^ (1<<(nearest&63) - 1)
	}
	return attacks
}
