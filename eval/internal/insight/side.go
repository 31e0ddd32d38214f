package insight

import (
	"conjure/board"
	"conjure/eval/internal/sweep"
	"conjure/movegen"
)

// crampedMoves is the most moves that a cramped piece has.
const crampedMoves = 2

// side is where one side's pieces are, and what they can do. A piece in reserve
// attacks the squares on which it could be created with a capture.
type side struct {
	color           board.Color
	pieces, reserve board.Bitboard
	of              [8]board.Bitboard // by kind
	// futurePawns has those in reserve too, on their homes.
	futurePawns board.Bitboard
	// court is the squares round the king, and those a step ahead of them.
	court board.Bitboard

	by                        [8]board.Bitboard // what each kind attacks
	attacks, twice, fromBoard board.Bitboard

	mobility  [8]int // by kind: moves to squares that no pawn attacks
	cramped   board.Bitboard
	besiegers int // pieces that attack the other king's court
}

// place notes all that does not depend on the other side.
func (us *side) place(p *board.Position, c board.Color) {
	const homes, pawnHomes board.Bitboard = 0xffff, 0xff<<8 | 0xff<<48
	us.color, us.pieces, us.reserve = c, p.ByColor(c), p.Reserve()&(homes<<(c&1*48))
	for kind := board.Pawn; kind <= board.King; kind++ {
		us.of[kind] = us.pieces & p.ByKind(kind)
	}
	us.futurePawns, us.reserve = us.of[board.Pawn]|us.reserve&pawnHomes, us.reserve&^pawnHomes

	front, ring := sweep.Advance(c, us.futurePawns), sweep.Around(us.of[board.King])&^us.of[board.King]
	us.twice, us.court = front&^sweep.FileA>>1&(front<<1&^sweep.FileA), ring|sweep.Advance(c, ring)
	us.by[board.Pawn] = sweep.Beside(front)
	us.attacks, us.fromBoard = us.by[board.Pawn], sweep.PawnAttacks(c, us.of[board.Pawn])|ring
	us.attack(board.King, ring)
}

func (us *side) attack(kind board.Kind, squares board.Bitboard) {
	us.by[kind&7] |= squares
	us.twice |= us.attacks & squares
	us.attacks |= squares
}

// survey adds the attacks of the pieces. It goes kind by kind, since a switch on each piece's kind would be mispredicted.
func (us *side) survey(them *side) {
	g, occupied := board.Orthodox(), us.pieces|them.pieces
	free := ^(us.pieces | them.by[board.Pawn])
	note := func(kind board.Kind, rest, squares board.Bitboard) {
		us.attack(kind, squares)
		us.fromBoard |= squares
		moves := (squares & free).Count()
		us.mobility[kind&7] += moves
		us.cramped |= rest & -rest & board.Bitboard((moves-crampedMoves-1)>>63)
		us.besiegers += min((squares & them.court).Count(), 1)
	}
	for rest := us.of[board.Knight]; rest != 0; rest = rest.Rest() {
		note(board.Knight, rest, g.KnightAttacks(rest.First()))
	}
	for rest := us.of[board.Bishop]; rest != 0; rest = rest.Rest() {
		note(board.Bishop, rest, g.BishopAttacks(rest.First(), occupied))
	}
	for rest := us.of[board.Rook]; rest != 0; rest = rest.Rest() {
		note(board.Rook, rest, g.RookAttacks(rest.First(), occupied))
	}
	for rest := us.of[board.Queen]; rest != 0; rest = rest.Rest() {
		note(board.Queen, rest, g.BishopAttacks(rest.First(), occupied)|g.RookAttacks(rest.First(), occupied))
	}
	for rest := us.reserve; rest != 0; rest = rest.Rest() {
		us.attack(movegen.Native(rest.First()).Kind(), movegen.Guards(rest.First(), occupied))
	}
}
