package board

// Key is a hash of everything in a position's FEN but the two move counters.
type Key uint64

// keys holds one random number for each fact that a position can have. The
// entries for the zero [Position]'s facts are zero, so that its key is right.
var keys struct {
	piece           [16][64]Key
	reserve, turned [64]Key
	hand            [16][16]Key // by piece and count
	enPassant       [64]Key
	castling        [16]Key
	rookRun         [2][4]Key
	promotions      [2][16]Key
	blackToMove     Key
}

func init() {
	// SplitMix64 from a fixed seed: node counts must be the same everywhere.
	var state Key
	next := func() Key {
		state += 0x9e3779b97f4a7c15
		z := (state ^ state>>30) * 0xbf58476d1ce4e5b9
		z = (z ^ z>>27) * 0x94d049bb133111eb
		return z ^ z>>31
	}
	fill := func(tables ...[]Key) {
		for _, table := range tables {
			for i := range table {
				table[i] = next()
			}
		}
	}
	for piece := range keys.piece {
		fill(keys.piece[piece][:], keys.hand[piece][1:])
	}
	for c := range keys.rookRun {
		fill(keys.rookRun[c][1:], keys.promotions[c][1:])
	}
	fill(keys.reserve[:], keys.turned[:], keys.enPassant[1:], keys.castling[1:])
	keys.blackToMove = next()
}
