// Package insight works out what a player sees at a glance in Creation Chess and
// in chess: pieces in peril, a king under siege, a pawn that cannot be caught.
// These are inputs of the networks, which would need many times the games to find
// them out. What each bit means is part of the networks' file format.
package insight

import (
	"conjure/board"
	"conjure/eval/internal/sweep"
)

// The planes of one side. Plane n of colour c is Planes[2*n+c].
const (
	passedPlane = iota
	preyPlane
	loosePlane
	weakPlane
	// From FirstTally on, the bits of a plane are [facts] and not squares.
	siegePlane
	prospectsPlane
	// PerSide is the number of planes that each side has.
	PerSide

	FirstTally = siegePlane
)

// Planes holds the insights of both sides.
type Planes [2 * PerSide]board.Bitboard

// Fill sets the planes for p, and returns what each side's pieces on the board attack.
func (planes *Planes) Fill(p *board.Position) (attacks [2]board.Bitboard) {
	var white, black side
	white.place(p, board.White)
	black.place(p, board.Black)
	white.survey(&black)
	black.survey(&white)
	planes.fillSide(p, &white, &black)
	planes.fillSide(p, &black, &white)
	return [2]board.Bitboard{white.fromBoard, black.fromBoard}
}

func (planes *Planes) fillSide(p *board.Position, us, them *side) {
	c, passed := us.color&1, us.passedPawns(them)
	planes[2*passedPlane+c] = passed
	planes[2*preyPlane+c] = us.prey(them)
	planes[2*loosePlane+c] = us.pieces &^ us.of[board.King] &^ us.attacks
	planes[2*weakPlane+c] = us.cramped | us.of[board.Pawn]&^sweep.Beside(sweep.Files(us.futurePawns))
	planes[2*siegePlane+c] = board.Bitboard(us.siege(them)<<raceBits | us.race(them, passed, p.SideToMove()))
	planes[2*prospectsPlane+c] = board.Bitboard(us.prospects(them))
}

// prey returns the enemy pieces that are attacked by lesser ones, or more often than they are defended.
func (us *side) prey(them *side) board.Bitboard {
	outnumbered := us.attacks&^them.attacks | us.twice&^them.twice&^them.by[board.Pawn]
	return them.pieces&outnumbered | them.pieces&^them.of[board.Pawn]&us.by[board.Pawn] |
		(them.of[board.Rook]|them.of[board.Queen])&(us.by[board.Knight]|us.by[board.Bishop]) | them.of[board.Queen]&us.by[board.Rook]
}

// facts is a row of bits. Each method shifts some more in at the low end.
type facts board.Bitboard

// whether adds one bit.
func (f facts) whether(holds bool) facts {
	var bit facts
	if holds {
		bit = 1
	}
	return f<<1 | bit
}

// tally adds most bits, with one set for each of n, so that what is learnt of a few counts for many.
func (f facts) tally(n, most int) facts { return f<<(most&63) | (1<<(min(n, most)&63) - 1) }

// count is tally for the number of some squares.
func (f facts) count(squares board.Bitboard, most int) facts { return f.tally(squares.Count(), most) }

// level adds most bits, with only the nth set. It suits numbers that are often large, for which a tally has many rows to add.
func (f facts) level(n, most int) facts { return f<<(most&63) | 1<<(min(n, most)&63)>>1 }
