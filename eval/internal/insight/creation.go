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

// Planes holds the features of both sides in Creation Chess and chess.
type Planes [2 * PerSide]board.Bitboard

// Fill sets the planes for p, and returns what each side's pieces on the board attack.
func (planes *Planes) Fill(homes *board.Homes, p *board.Position) (attacks [2]board.Bitboard) {
	var white, black side
	look(board.Orthodox(), homes, p, &white, &black, [2]board.Bitboard{board.White: ^board.Bitboard(0)})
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
