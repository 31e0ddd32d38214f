package eval

import "conjure/board"

// phased packs a middlegame and an endgame score, so that one addition or
// multiplication serves both.
type phased int64

func phase(middle, end Score) phased { return phased(end)<<32 + phased(middle) }

// blend returns the tapered score. It weighs the middlegame and endgame scores by how much of fullPhase is left.
func (s phased) blend(left Score) Score {
	middle, end := Score(s), Score((s+1<<31)>>32)
	return (middle*left + end*(fullPhase-left)) / fullPhase
}

func (s phased) times(b board.Bitboard) phased { return s * phased(b.Count()) }

// fullPhase is the sum of phaseWeights over both armies.
const fullPhase = 24

var (
	phaseWeights = [8]Score{board.Knight: 1, board.Bishop: 1, board.Rook: 2, board.Queen: 4}
	pieceValues  = [8]phased{
		board.Pawn: phase(85, 110), board.Knight: phase(335, 325), board.Bishop: phase(345, 340),
		board.Rook: phase(470, 580), board.Queen: phase(1010, 1080),
	}
	bishopPair = phase(25, 50)
	tempo      = phase(18, 8)

	// A piece scores mobilityPerSquare for each safe square that it has beyond usualMobility.
	mobilityPerSquare = [8]phased{board.Knight: phase(5, 5), board.Bishop: phase(5, 5), board.Rook: phase(3, 4), board.Queen: phase(1, 3)}
	usualMobility     = [8]phased{board.Knight: 4, board.Bishop: 6, board.Rook: 6, board.Queen: 12}
	rookOnOpenFile    = phase(16, 4) // for each side that has no pawn on it

	doubledPawn   = phase(-10, -20)
	isolatedPawn  = phase(-10, -12)
	connectedPawn = phase(7, 6)
	passedPawn    = [8]phased{1: phase(0, 8), phase(0, 12), phase(8, 28), phase(22, 52), phase(48, 100), phase(80, 150)}

	pawnThreat = phase(45, 35) // a piece attacked by a pawn
	rookThreat = phase(30, 20) // a rook or queen attacked by a knight or bishop

	shelterPawn = phase(12, 0)
	// kingPressure is added for each attacked square round a king. The danger
	// grows with the square of the sum, up to maxKingDanger.
	kingPressure = [8]Score{board.Knight: 5, board.Bishop: 4, board.Rook: 5, board.Queen: 6}

	// A piece in reserve is safe and keeps its options, but takes no space.
	reserveBonus = [8]phased{
		board.Pawn: phase(8, -4), board.Knight: phase(-8, -10), board.Bishop: phase(-5, -10),
		board.Rook: phase(0, -10), board.Queen: phase(-5, -15),
	}
	guardedSquare = phase(2, 1)
	// kingSquaresLeft is indexed by the squares that an uncreated king has.
	kingSquaresLeft = [8]Score{-700, -320, -150, -60, -15, 5, 15}
)

const maxKingDanger = 550

// placement holds the bonus for each piece on each square, from its owner's side.
var placement [16][64]phased

func init() {
	for s := range board.NoSquare {
		for kind := board.Pawn; kind <= board.King; kind++ {
			bonus := placementBonus(kind, Score(s%8), Score(s/8))
			placement[board.NewPiece(board.White, kind)][s] = bonus
			placement[board.NewPiece(board.Black, kind)][s^56] = bonus
		}
	}
}

func placementBonus(kind board.Kind, file, rank Score) phased {
	inward, upward := min(file, 7-file), min(rank, 7-rank) // steps from the edges, 0 to 3
	central := inward + upward - 3
	var undeveloped Score
	if rank == 0 {
		undeveloped = 10
	}
	switch kind {
	case board.Pawn:
		return phase(max(inward-1, 0)*(min(rank, 3)-2)*9+2*rank-4, 3*rank-6)
	case board.Knight:
		return phase(9*central+3*min(rank, 5)-8, 8*central)
	case board.Bishop:
		return phase(3*central-undeveloped, 4*central)
	case board.Rook:
		if rank == 6 {
			return phase(15+3*inward, 18)
		}
		return phase(4*inward-6, rank)
	case board.Queen:
		return phase(central, 6*central)
	default:
		return phase([4]Score{15, 28, 0, -18}[inward]-24*min(rank, 4), 13*central)
	}
}
