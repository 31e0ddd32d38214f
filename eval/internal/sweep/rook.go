package sweep

import "conjure/board"

// gatherFile multiplies the six inner squares of the first file into the top six bits.
const gatherFile = 0x0004081020408000

// rankAttacks and fileAttacks hold a rook's attacks along the first rank and the first file, by its place there and by
// which of the six inner squares are occupied.
var rankAttacks, fileAttacks = func() (ranks [8][64]uint8, files [8][64]board.Bitboard) {
	for place := range 8 {
		for inner := range 64 {
			for _, step := range [...]int{1, -1} {
				for to, open := place+step, true; open && to >= 0 && to < 8; to, open = to+step, inner<<1>>to&1 == 0 {
					ranks[place][inner] |= 1 << to
					files[place][inner] |= 1 << (8 * to)
				}
			}
		}
	}
	return ranks, files
}()

// RookAttacks is [board.Geometry.RookAttacks] by kindergarten bitboards. It takes more steps than the magic table, but an
// evaluation meets so many sets of blockers that it would often miss the cache there. On a smaller square board it gives
// squares beyond the edge too.
func RookAttacks(s board.Square, occupied board.Bitboard) board.Bitboard {
	return board.Bitboard(rankAttacks[s&7][occupied>>(s&56)>>1&63])<<(s&56) | fileAttacks[s>>3&7][occupied>>(s&7)&FileA*gatherFile>>58]<<(s&7)
}
