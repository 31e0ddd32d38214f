package insight

import (
	"conjure/board"
	"conjure/eval/internal/sweep"
)

const (
	lightSquares board.Bitboard = 0x55aa55aa55aa55aa
	queenside                   = 7 * sweep.FileA
	kingside                    = queenside << 5
	// middleRanks is the third to the sixth rank.
	middleRanks board.Bitboard = 0xffffffff << 16
)

// prospects returns 64 bits on mobility, piece placement and pawn structure.
func (us *side) prospects(them *side) (f facts) {
	f = f.level(us.mobility[board.Knight]/2, 6).level(us.mobility[board.Bishop]/2, 8).level(us.mobility[board.Rook]/3, 7).level(us.mobility[board.Queen]/4, 5)

	pawns, minors := us.of[board.Pawn], us.of[board.Knight]|us.of[board.Bishop]
	unbarred := us.of[board.Rook] &^ sweep.Files(us.futurePawns)
	outposts := middleRanks & us.by[board.Pawn] &^ sweep.Ahead(them.color, sweep.Beside(them.futurePawns))
	f = f.count(unbarred, 2).count(unbarred&^sweep.Files(them.futurePawns), 2).count(minors&outposts, 2)

	pushes := sweep.Advance(us.color, pawns) &^ (us.pieces | them.pieces)
	kicked := sweep.PawnAttacks(us.color, pushes&(us.attacks|^them.attacks)&^them.by[board.Pawn]) & them.pieces &^ them.of[board.Pawn]
	f = f.whether(kicked != 0).count(pawns&sweep.Ahead(us.color, pawns), 2).level((pawns & (us.by[board.Pawn] | sweep.Beside(pawns))).Count(), 6)
	f = f.level((sweep.Advance(us.color, pawns) & them.of[board.Pawn]).Count(), 5)

	f = f.whether(us.futurePawns == 0).whether(pawns&queenside != 0 && pawns&kingside != 0).whether(us.officers() == 0)
	f = f.nearness(us.of[board.King], them.of[board.Pawn]&^them.by[board.Pawn], 3).nearness(us.of[board.King], them.of[board.King], 3)
	return f<<bishopBits | us.bishops(them)
}

// bishopBits is the width of what [side.bishops] returns.
const bishopBits = 9

// bishops describes the bishop pair. For a lone bishop it describes opposite-coloured bishops, and the side's pawns on its
// colour.
func (us *side) bishops(them *side) (f facts) {
	ours, theirs, shade := us.of[board.Bishop], them.of[board.Bishop], lightSquares
	if ours == 0 || ours.Rest() != 0 {
		return f.whether(ours != 0) << (bishopBits - 1)
	}
	if ours&shade == 0 {
		shade = ^shade
	}
	opposite := theirs != 0 && theirs&shade == 0
	return f.whether(opposite).whether(opposite && us.officers()|them.officers() == ours|theirs).level((us.of[board.Pawn] & shade).Count(), 6)
}
