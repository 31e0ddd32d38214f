package insight

import (
	"conjure/board"
	"conjure/eval/internal/sweep"
)

// crampedMoves is the most moves that a cramped piece has.
const crampedMoves = 2

// side is where one side's pieces are, and what they can do, in any game but Heaven. A piece
// in reserve attacks the squares on which it could be created with a capture.
type side struct {
	color           board.Color
	pieces, reserve board.Bitboard
	of              [8]board.Bitboard // by kind
	north           board.Bitboard    // includes the pieces that face Black's back rank
	// futurePawns holds the pawns on the board, and the home squares of those in reserve.
	futurePawns board.Bitboard
	// court is the king zone: the squares round the king, and those a step ahead of them.
	court board.Bitboard

	by                        [8]board.Bitboard // what each kind attacks
	attacks, twice, fromBoard board.Bitboard

	mobility  [8]int // by kind: moves to squares that no pawn attacks
	cramped   board.Bitboard
	besiegers int // pieces that attack the other king's court
}

// look fills in both sides. homes may be nil in a game without reserves.
func look(g *board.Geometry, homes *board.Homes, p *board.Position, white, black *side, north [2]board.Bitboard) {
	white.place(g, p, board.White, north[board.White])
	black.place(g, p, board.Black, north[board.Black])
	white.survey(g, homes, black)
	black.survey(g, homes, white)
}

// place fills in everything that does not depend on the other side.
func (us *side) place(g *board.Geometry, p *board.Position, c board.Color, north board.Bitboard) {
	us.color, us.north, us.pieces, us.reserve = c, north, p.ByColor(c), p.Reserve()&sweep.Homes(c)
	for kind := board.Pawn; kind <= board.King; kind++ {
		us.of[kind] = us.pieces & p.ByKind(kind)
	}
	us.futurePawns, us.reserve = us.of[board.Pawn]|us.reserve&sweep.PawnHomes, us.reserve&^sweep.PawnHomes

	front, ring := us.step(us.futurePawns), sweep.Around(us.of[board.King])&g.Squares()&^us.of[board.King]
	us.twice, us.court = front&^sweep.FileA>>1&(front<<1&^sweep.FileA), ring|sweep.Advance(c, ring)
	us.by[board.Pawn] = sweep.Beside(front) & g.Squares()
	us.attacks, us.fromBoard = us.by[board.Pawn], sweep.Beside(us.step(us.of[board.Pawn]))|ring
	us.attack(board.King, ring)
}

func (us *side) step(pawns board.Bitboard) board.Bitboard {
	return pawns&us.north<<8 | pawns&^us.north>>8
}

func (us *side) attack(kind board.Kind, squares board.Bitboard) {
	us.by[kind&7] |= squares
	us.twice |= us.attacks & squares
	us.attacks |= squares
}

// survey adds the attacks of the pieces. It goes kind by kind, since a switch on each piece's kind would be mispredicted.
func (us *side) survey(g *board.Geometry, homes *board.Homes, them *side) {
	occupied, free := us.pieces|them.pieces, ^(us.pieces | them.by[board.Pawn])
	note := func(kind board.Kind, rest, squares board.Bitboard) {
		us.attack(kind, squares)
		us.fromBoard |= squares
		moves := (squares & free).Count()
		us.mobility[kind&7] += moves
		us.cramped |= rest & -rest & board.Bitboard((moves-crampedMoves-1)>>63) // without a branch
		us.besiegers += int(oneIfAny(squares & them.court))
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
		us.attack(homes.Piece(rest.First()).Kind(), homes.Guards(rest.First(), occupied))
	}
}

// prey returns the enemy pieces that are attacked by lesser ones, or more often than they are defended.
func (us *side) prey(them *side) board.Bitboard {
	outnumbered := us.attacks&^them.attacks | us.twice&^them.twice&^them.by[board.Pawn]
	return them.pieces&outnumbered | them.pieces&^them.of[board.Pawn]&us.by[board.Pawn] |
		(them.of[board.Rook]|them.of[board.Queen])&(us.by[board.Knight]|us.by[board.Bishop]) | them.of[board.Queen]&us.by[board.Rook]
}

// officers returns the pieces on the board other than pawns and the king, and the reserve pieces other than pawns.
func (us *side) officers() board.Bitboard {
	return us.pieces&^us.of[board.Pawn]&^us.of[board.King] | us.reserve
}
