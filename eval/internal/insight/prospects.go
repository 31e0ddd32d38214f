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
func (us *army) prospects(them *army) (f facts) {
	moves := &us.mobility
	f = f.level(int(moves[board.Knight]/2), 6).level(int(moves[board.Bishop]/2), 8).level(int(moves[board.Rook]/3), 7).level(int(moves[board.Queen]/4), 5)

	unbarred := us.of[board.Rook] &^ us.files
	f = f.count(unbarred, 2).count(unbarred&^them.files, 2).count((us.of[board.Knight]|us.of[board.Bishop])&us.outposts, 2)

	pushes := sweep.Advance(us.color, us.of[board.Pawn]) &^ (us.pieces | them.pieces)
	kicked := sweep.PawnAttacks(us.color, pushes&(us.attacks|^them.attacks)&^them.by[board.Pawn]) & them.pieces &^ them.of[board.Pawn]
	f = f.whether(kicked != 0).then(facts(us.structure), structureBits).whether(us.officers() == 0).then(facts(us.reach), reachBits)
	return f.then(us.bishops(&them.side), bishopBits)
}

// The widths of what [footing.structure] and [footing.reach] return.
const structureBits, reachBits = 15, 6

// structure describes doubled, connected and blocked pawns, and whether there are none or some on both wings.
func (us *footing) structure(them *footing) (f facts) {
	pawns := us.pawns
	f = f.count(pawns&sweep.Ahead(us.color, pawns), 2).level((pawns & (us.byPawns | sweep.Beside(pawns))).Count(), 6)
	f = f.level((sweep.Advance(us.color, pawns) & them.pawns).Count(), 5)
	return f.whether(us.futurePawns == 0).whether(pawns&queenside != 0 && pawns&kingside != 0)
}

// reach tells how near the king is to a pawn that no pawn defends, and to the other king.
func (us *footing) reach(them *footing) (f facts) {
	return f.nearness(us.king, them.pawns&^them.byPawns, 3).nearness(us.king, them.king, 3)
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
