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
	pieces, reserve board.Bitboard
	of              [8]board.Bitboard // by kind

	by             [8]board.Bitboard // what each kind attacks
	attacks, twice board.Bitboard

	mobility  [8]uint // by kind: moves to squares that no pawn attacks
	cramped   board.Bitboard
	besiegers int // pieces that attack the other king's court
}

// survey fills in the side of colour c but for its reserve, and returns what its pieces on the board attack. It goes kind by
// kind, since a switch on each piece's kind would be mispredicted.
func (us *side) survey(g *board.Geometry, p *board.Position, c board.Color, ours, theirs *outline) board.Bitboard {
	pieces, occupied := p.ByColor(c), p.Occupied()
	us.pieces, us.by[board.Pawn], us.by[board.King], us.attacks, us.twice = pieces, ours.byPawns, ours.byKing, ours.byPawns|ours.byKing, ours.byTwo
	us.of[board.Pawn], us.of[board.Knight], us.of[board.Bishop] = pieces&p.ByKind(board.Pawn), pieces&p.ByKind(board.Knight), pieces&p.ByKind(board.Bishop)
	us.of[board.Rook], us.of[board.Queen], us.of[board.King] = pieces&p.ByKind(board.Rook), pieces&p.ByKind(board.Queen), pieces&p.ByKind(board.King)
	free, court := ^(pieces | theirs.byPawns), theirs.court
	note := func(kind board.Kind, rest, squares board.Bitboard) {
		us.attack(kind, squares)
		moves := (squares & free).Count()
		us.mobility[kind&7] += uint(moves)
		us.cramped |= rest & -rest & board.Bitboard((moves-crampedMoves-1)>>63) // without a branch
		us.besiegers += int(oneIfAny(squares & court))
	}
	for rest := us.of[board.Knight]; rest != 0; rest = rest.Rest() {
		note(board.Knight, rest, g.KnightAttacks(rest.First()))
	}
	for rest := us.of[board.Bishop]; rest != 0; rest = rest.Rest() {
		note(board.Bishop, rest, g.BishopAttacks(rest.First(), occupied))
	}
	for rest := us.of[board.Rook]; rest != 0; rest = rest.Rest() {
		note(board.Rook, rest, sweep.RookAttacks(rest.First(), occupied)&g.Squares())
	}
	for rest := us.of[board.Queen]; rest != 0; rest = rest.Rest() {
		note(board.Queen, rest, g.BishopAttacks(rest.First(), occupied)|sweep.RookAttacks(rest.First(), occupied)&g.Squares())
	}
	return ours.fromBoard | us.by[board.Knight] | us.by[board.Bishop] | us.by[board.Rook] | us.by[board.Queen]
}

// surveyReserve adds the reserve pieces of colour c, other than pawns.
func (us *side) surveyReserve(homes *board.Homes, p *board.Position, c board.Color) {
	us.reserve = p.Reserve() & sweep.Homes(c) &^ sweep.PawnHomes
	for rest := us.reserve; rest != 0; rest = rest.Rest() {
		us.attack(homes.Piece(rest.First()).Kind(), homes.Guards(rest.First(), p.Occupied()))
	}
}

func (us *side) attack(kind board.Kind, squares board.Bitboard) {
	us.by[kind&7] |= squares
	us.twice |= us.attacks & squares
	us.attacks |= squares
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
