package eval

import "conjure/board"

// endingPhase is the phase at or below which scaleEnding looks at the material.
const endingPhase = 8

// scaleEnding corrects a score from White's side in endings that the general
// terms misjudge: small edges without pawns, and the mating of a bare king.
func scaleEnding(p *board.Position, score, left Score) Score {
	if left > endingPhase || p.Reserve() != 0 {
		return score
	}
	strong := board.White
	if score < 0 {
		strong = board.Black
	}
	weak := strong.Other()
	ours, theirs := pieceWeight(p, strong), pieceWeight(p, weak)
	twoKnights := ours == 2*minorWeight && p.Pieces(strong, board.Knight).Count() == 2
	switch {
	case p.Pieces(strong, board.Pawn) == 0 && (ours-theirs <= minorWeight || twoKnights):
		return score / 8
	case p.ByColor(weak).Rest() == 0:
		return score + sign(strong)*cornering(p, strong)
	default:
		return score
	}
}

const minorWeight = 3

// pieceWeight returns the material of c's pieces other than pawns, in units of a pawn.
func pieceWeight(p *board.Position, c board.Color) Score {
	return minorWeight*count(p.Pieces(c, board.Knight)|p.Pieces(c, board.Bishop)) +
		5*count(p.Pieces(c, board.Rook)) + 9*count(p.Pieces(c, board.Queen))
}

// cornering rewards closing in on a bare king.
func cornering(p *board.Position, strong board.Color) Score {
	g := board.Orthodox()
	hunter, prey := p.Pieces(strong, board.King).First(), p.Pieces(strong.Other(), board.King).First()
	distance := abs(g.File(hunter)-g.File(prey)) + abs(g.Rank(hunter)-g.Rank(prey))
	offCentre := abs(2*g.File(prey)-7) + abs(2*g.Rank(prey)-7)
	return Score(8*(14-distance) + 5*offCentre)
}

func abs(n int) int { return max(n, -n) }
