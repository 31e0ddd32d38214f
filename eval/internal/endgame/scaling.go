package endgame

import (
	"conjure/board"
	"conjure/eval/internal/sweep"
)

// Scale corrects the general evaluation of a position that is not [Known]. A lead counts for nothing against a fortress, and
// for little if the material can hardly win.
func Scale(p *board.Position, score int) int {
	leader := p.SideToMove()
	if score < 0 {
		leader = leader.Other()
	}
	switch pawns := p.Pieces(leader, board.Pawn); {
	case pawns == 0:
		return scaleWithoutPawns(p, leader, score)
	case pawns&^(sweep.FileA<<fileOf(pawns.First())) == 0 && holdsCorner(p, leader):
		return 0
	default:
		return score
	}
}

// scaleWithoutPawns knows that a side without pawns needs more than a minor piece's lead, unless much is still on the board.
func scaleWithoutPawns(p *board.Position, leader board.Color, score int) int {
	const hardly, seldom = 16, 4 // divisors
	ours, theirs := pieceMaterial(p, leader), pieceMaterial(p, leader.Other())
	switch {
	case !canForceMate(p, leader) && isBare(p, leader.Other()):
		return 0
	case !canForceMate(p, leader), holdsAgainstQueen(p, leader):
		return score / hardly
	case ours > values[board.Queen]+values[board.Bishop] || ours-theirs > values[board.Bishop]+values[board.Pawn]/10:
		return score
	case p.Pieces(leader, board.Bishop).Count() == 2 && theirs == values[board.Knight]: // the pair wins, though slowly
		return score
	case p.Pieces(leader.Other(), board.Pawn) == 0:
		return score / hardly * 2
	default:
		return score / seldom
	}
}

// holdsCorner reports whether the defender has a fortress against a leader whose pawns are all on one file.
func holdsCorner(p *board.Position, leader board.Color) bool {
	defender, pawns, bishops := leader.Other(), p.Pieces(leader, board.Pawn), p.Pieces(leader, board.Bishop)
	file := fileOf(pawns.First())
	if file > 1 && file < 6 || p.ByColor(leader) != pawns|bishops|p.Pieces(leader, board.King) {
		return false
	}
	square := func(rank int) board.Square { return asSeenBy(leader, board.Square(8*rank+file)) }
	if file == 0 || file == 7 {
		// The king cannot be driven from the corner if no bishop covers that. Its own pawn on the next file, unless it has gone
		// by, could be forced to offer itself, and so make a knight's pawn.
		takeable := sweep.Beside(sweep.Ahead(leader, pawns))
		return distance(kingOf(p, defender), square(7)) <= 1 && bishops&colourOf(square(7)) == 0 && p.Pieces(defender, board.Pawn)&takeable == 0
	}
	// A knight's pawn is blocked by an unmoved one, which the king guards from the back rank. Driving it off gives stalemate.
	king := asSeenBy(leader, kingOf(p, defender))
	return pawns == square(5).Bitboard() && bishops.Rest() == 0 && p.ByColor(defender).Count() == 2 && p.Pieces(defender, board.Pawn).Has(square(6)) &&
		rankOf(king) == 7 && abs(fileOf(king)-file) <= 1 && !bishops.Has(asSeenBy(leader, board.Square(48+file/6*7)))
}

func colourOf(s board.Square) board.Bitboard {
	if light.Has(s) {
		return light
	}
	return ^light
}

// holdsAgainstQueen reports whether a rook on its third rank, guarded by a pawn beside its king, keeps out a lone queen's king.
func holdsAgainstQueen(p *board.Position, leader board.Color) bool {
	g, defender := board.Orthodox(), leader.Other()
	rooks := p.Pieces(defender, board.Rook)
	if p.ByColor(leader).Count() != 2 || p.Pieces(leader, board.Queen) == 0 || rooks == 0 {
		return false
	}
	rank := func(s board.Square) int { return rankOf(asSeenBy(defender, s)) }
	king, rook := kingOf(p, defender), rooks.First()
	guards := p.Pieces(defender, board.Pawn) & g.PawnAttacks(leader, rook) & g.KingAttacks(king) &^ (sweep.FileA | sweep.FileA<<7)
	return guards != 0 && rank(rook) == 2 && rank(king) <= 1 && rank(kingOf(p, leader)) > 2
}
