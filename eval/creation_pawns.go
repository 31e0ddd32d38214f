package eval

import "conjure/board"

const (
	fileA board.Bitboard = 0x0101010101010101
	fileH                = fileA << 7
)

// advance moves every square one rank ahead for c, on a board of stride 8.
func advance(c board.Color, b board.Bitboard) board.Bitboard {
	if c == board.White {
		return b << 8
	}
	return b >> 8
}

func beside(b board.Bitboard) board.Bitboard { return b&^fileA>>1 | b&^fileH<<1 }

func widen(b board.Bitboard) board.Bitboard { return b | beside(b) }

func pawnAttacks(c board.Color, pawns board.Bitboard) board.Bitboard {
	return advance(c, beside(pawns))
}

// ahead returns all squares in front of b, for c.
func ahead(c board.Color, b board.Bitboard) (span board.Bitboard) {
	for b = advance(c, b); b != 0; b = advance(c, b) {
		span |= b
	}
	return span
}

const pawnCacheBits = 12

// pawnCache remembers the scores of pawn structures, which change seldom. Its
// zero entries are right: no pawns score nothing.
type pawnCache [1 << pawnCacheBits]pawnEntry

type pawnEntry struct {
	pawns  [2]board.Bitboard
	scores [2]phased
}

func (cache *pawnCache) lookUp(p *board.Position) *pawnEntry {
	white, black := p.Pieces(board.White, board.Pawn), p.Pieces(board.Black, board.Pawn)
	entry := &cache[(white*0x9e3779b97f4a7c15+black*0xc2b2ae3d27d4eb4f)>>(64-pawnCacheBits)]
	if entry.pawns != [2]board.Bitboard{white, black} {
		entry.pawns = [2]board.Bitboard{white, black}
		entry.scores = [2]phased{scorePawns(board.White, white, black), scorePawns(board.Black, black, white)}
	}
	return entry
}

func scorePawns(us board.Color, ours, theirs board.Bitboard) phased {
	behind := ahead(us.Other(), ours)
	files := ours | behind | ahead(us, ours)
	score := doubledPawn.times(ours&behind) + isolatedPawn.times(ours&^beside(files)) +
		connectedPawn.times(ours&(beside(ours)|pawnAttacks(us, ours)))
	passed := ours &^ behind &^ widen(ahead(us.Other(), theirs))
	for rest := ours; rest != 0; rest = rest.Rest() {
		s := rest.First()
		score += placement[board.NewPiece(us, board.Pawn)][s]
		if passed.Has(s) {
			score += passedPawn[s/8^board.Square(us)*7]
		}
	}
	return score
}
