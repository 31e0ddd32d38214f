package movegen

import (
	"math/bits"

	"conjure/board"
)

// creationRules is Creation Chess, and orthodox chess when the reserves are empty.
type creationRules struct{ description }

// Regions of the 8x8 board.
const (
	fileA     board.Bitboard = 0x0101010101010101
	fileH                    = fileA << 7
	rank1     board.Bitboard = 0xff
	backRanks                = rank1 | rank1<<56
)

// ownRank returns the n-th rank of the 8x8 board, counted from 1 on c's side.
func ownRank(c board.Color, n int) board.Bitboard { return rank1 << ((n-1)*8 ^ int(c&1)*56) }

// forward returns the step of c's pawns, in squares.
func forward(c board.Color) int { return 8 - 16*int(c) }

// shift moves every square by a step. Nothing may be moved off the board.
func shift(b board.Bitboard, step int) board.Bitboard {
	return board.Bitboard(bits.RotateLeft64(uint64(b), step))
}

// besideOnRank returns the squares to the left and right of b.
func besideOnRank(b board.Bitboard) board.Bitboard { return b&^fileA>>1 | b&^fileH<<1 }

// Generate implements [Rules].
func (r *creationRules) Generate(p *board.Position, set MoveSet, buffer *MoveBuffer) []board.Move {
	s := listing(set, buffer)
	r.generate(p, &s)
	return s.listed()
}

// Count implements [Rules].
func (r *creationRules) Count(p *board.Position) int {
	s := counting()
	r.generate(p, &s)
	return s.count
}

// IsLegal implements [Rules].
func (r *creationRules) IsLegal(p *board.Position, m board.Move) bool {
	var room siblings
	s := probing(m, &room)
	r.generate(p, &s)
	return s.found(m)
}

// Assess implements [Rules].
func (r *creationRules) Assess(p *board.Position) Status {
	us := p.SideToMove()
	if !bothKingsInPlay(p) {
		switch {
		case p.Reserve().Has(kingHome(us)) && KingSquares(p, us) == 0:
			return Lost
		case kingIsDue(p, us):
			return NoDraw | Threatened
		case kingIsCornered(p, us.Other()):
			return NoDraw | Menacing
		default:
			return NoDraw
		}
	}
	var status Status
	if checks(board.Orthodox(), p, us.Other(), kingSquare(p, us), p.Occupied()) {
		status = InCheck | Threatened
	}
	pawnsAndKings := p.ByKind(board.Pawn) | p.ByKind(board.King)
	if p.ByColor(us)&^pawnsAndKings|reserveOf(p, us)&backRanks == 0 {
		status |= ZugzwangProne
	}
	if r.isOutOfMoves(p) || lacksMaterial(p) {
		status |= Drawn
	}
	return status
}

// Attacks implements [Rules].
func (r *creationRules) Attacks(p *board.Position, c board.Color) board.Bitboard {
	return boardAttacks(board.Orthodox(), p, c, p.Occupied())
}

// boardAttacks returns what c's pieces on the board attack, if only occupied blocks.
func boardAttacks(g *board.Geometry, p *board.Position, c board.Color, occupied board.Bitboard) board.Bitboard {
	return besideOnRank(shift(p.Pieces(c, board.Pawn), forward(c))) | pieceAttacks(g, p, p.ByColor(c), occupied)
}

func (r *creationRules) lossReason(*board.Position) Reason { return NoKingSquare }

// attacks reports whether a piece of colour by, among those on the occupied
// squares, attacks s.
func attacks(g *board.Geometry, p *board.Position, by board.Color, s board.Square, occupied board.Bitboard) bool {
	pieces := p.ByColor(by) & occupied
	return leapersAt(g, p, by, s)&pieces != 0 || sliderAttacks(g, p, s, pieces, occupied)
}

// leapersAt returns the pawns, knights and kings, of either colour, that would attack s if they were by's.
func leapersAt(g *board.Geometry, p *board.Position, by board.Color, s board.Square) board.Bitboard {
	return g.PawnAttacks(by.Other(), s)&p.ByKind(board.Pawn) | g.KnightAttacks(s)&p.ByKind(board.Knight) | g.KingAttacks(s)&p.ByKind(board.King)
}

// checks reports whether by would check a king on s, from the board or from
// the reserve (rule 9).
func checks(g *board.Geometry, p *board.Position, by board.Color, s board.Square, occupied board.Bitboard) bool {
	return attacks(g, p, by, s, occupied) || reserveChecks(g, p, by, s, occupied)
}

func reserveChecks(g *board.Geometry, p *board.Position, by board.Color, s board.Square, occupied board.Bitboard) bool {
	for homes := reserveOf(p, by) & guardians[s&63]; homes != 0; homes = homes.Rest() {
		if g.Between(s, homes.First())&occupied == 0 {
			return true
		}
	}
	return false
}
