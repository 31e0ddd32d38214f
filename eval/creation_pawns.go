package eval

import (
	"conjure/board"
	"conjure/eval/internal/sweep"
)

const pawnCacheBits = 12

// pawnCache is a pawn hash table: it remembers the scores of pawn structures, which seldom change. An unused entry is valid,
// since it says that a position without pawns scores zero.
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
	behind := sweep.Ahead(us.Other(), ours)
	score := doubledPawn.times(ours&behind) + isolatedPawn.times(ours&^sweep.Beside(sweep.Files(ours))) +
		connectedPawn.times(ours&(sweep.Beside(ours)|sweep.PawnAttacks(us, ours)))
	passed := ours &^ behind &^ sweep.Widen(sweep.Ahead(us.Other(), theirs))
	for rest := ours; rest != 0; rest = rest.Rest() {
		s := rest.First()
		score += placement[board.NewPiece(us, board.Pawn)][s]
		if passed.Has(s) {
			score += passedPawn[s/8^board.Square(us)*7]
		}
	}
	return score
}
