package insight

import "conjure/board"

// The planes of one side. Plane n of colour c is Planes[2*n+c].
const (
	passedPlane = iota
	preyPlane
	// LoosePlane holds the pieces that nothing defends.
	LoosePlane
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

// army is a side in Creation Chess or chess.
type army struct {
	side
	*skeleton
	color board.Color
}

// Fill sets the planes for p, and returns what each side's pieces on the board attack. The cache may be nil.
func (planes *Planes) Fill(cache *Cache, homes *board.Homes, p *board.Position) (attacks [2]board.Bitboard) {
	var bones *skeletons
	if cache != nil {
		bones = cache.skeletons(p)
	} else {
		bones = new(skeletons)
		bones.build(p)
	}
	var white, black army
	white.skeleton, black.skeleton = &bones.byColor[board.White], &bones.byColor[board.Black]
	attacks = muster(&white, &black, homes, p)
	planes.fillSide(p, &white, &black)
	planes.fillSide(p, &black, &white)
	return attacks
}

// muster fills in two armies that have their skeletons, and returns what the pieces on the board attack.
func muster(white, black *army, homes *board.Homes, p *board.Position) (attacks [2]board.Bitboard) {
	white.color, black.color = board.White, board.Black
	attacks[board.White] = white.survey(board.Orthodox(), p, board.White, &white.outline, &black.outline)
	attacks[board.Black] = black.survey(board.Orthodox(), p, board.Black, &black.outline, &white.outline)
	if p.Reserve() != 0 {
		white.surveyReserve(homes, p, board.White)
		black.surveyReserve(homes, p, board.Black)
	}
	return attacks
}

func (planes *Planes) fillSide(p *board.Position, us, them *army) {
	c := us.color & 1
	planes[2*passedPlane+c] = us.passed
	planes[2*preyPlane+c] = us.prey(&them.side)
	planes[2*LoosePlane+c] = us.pieces &^ us.of[board.King] &^ us.attacks
	planes[2*weakPlane+c] = us.cramped | us.isolated
	planes[2*siegePlane+c] = board.Bitboard(us.siege(them).then(us.race(them, p.SideToMove()), raceBits))
	planes[2*prospectsPlane+c] = board.Bitboard(us.prospects(them))
}
