package endgame

import (
	"conjure/board"
	"conjure/eval/internal/sweep"
)

// winningScore scores a position that is won for a side. It rises with each step of the usual technique, so that a search
// finds the way to mate long before it can see the end.
func winningScore(p *board.Position, winner board.Color) int {
	const base = KnownWin + 1100 // the terms below take off less than that margin
	loser := winner.Other()
	score := base + pieceMaterial(p, winner) - pieceMaterial(p, loser)
	if isBishopAndKnightEnding(p, winner) {
		return score + nearnessOfMate(p)
	}
	return score + pawnProgress(p, winner) + cornering(p, winner) + confinement(p, loser) + separation(p, loser)
}

// pawnProgress rewards the advance of the winner's pawns, and the approach of its king to the loser's.
func pawnProgress(p *board.Position, winner board.Color) (score int) {
	const perRank, perStep = 60, 30
	for rest := p.ByKind(board.Pawn); rest != 0; rest = rest.Rest() {
		s := rest.First()
		if owner := p.At(s).Color(); owner == winner {
			score += values[board.Pawn] + perRank*rankOf(asSeenBy(owner, s))
		} else {
			score -= values[board.Pawn] + perStep*(rankOf(asSeenBy(owner, s))+distance(kingOf(p, winner), s))
		}
	}
	return score
}

// cornering rewards driving the loser's king to the edge, with the winner's king close by.
func cornering(p *board.Position, winner board.Color) int {
	const perStepCloser, perStepToEdge = 12, 6
	hunter, prey := kingOf(p, winner), kingOf(p, winner.Other())
	across, along := 2*fileOf(prey)-7, 2*rankOf(prey)-7
	return perStepCloser*(14-distance(hunter, prey)-cityDistance(hunter, prey)/2) + perStepToEdge*(across*across+along*along)/4
}

// nearnessOfMate rewards each ply by which bishop and knight are nearer to mate.
func nearnessOfMate(p *board.Position) int {
	const atMate, perPly = 400, 25
	return atMate - perPly*settingOf(p).pliesToMate()
}

// confinement rewards shrinking the region in which the loser's king can walk.
func confinement(p *board.Position, loser board.Color) int {
	const perSquare = 4
	region := p.Pieces(loser, board.King)
	open := ^attacksOnKing(p, loser)
	for last := board.Bitboard(0); region != last; {
		last, region = region, region|sweep.Around(region)&open
	}
	return perSquare * (64 - region.Count())
}

// separation rewards parting a rook or a knight from its king, since it is then won by a fork or trapped.
func separation(p *board.Position, loser board.Color) int {
	const perStep = 10
	stray := p.Pieces(loser, board.Rook) | p.Pieces(loser, board.Knight)
	if stray == 0 {
		return 0
	}
	return perStep * distance(kingOf(p, loser), stray.First())
}
