// Package endgame knows the endings of orthodox chess that an evaluation by general rules, or a network, gets wrong. It knows the
// result of every position of up to four men, how to mate a bare king, some fortresses, and what material can hardly win.
//
// Its positions must have no reserves. Its scores are in hundredths of a pawn, for the mover.
package endgame

import "conjure/board"

// KnownWin is the least score of a position that is known to be won.
const KnownWin = 3000

// Known returns the score of p if its result is known: 0 for a draw, and for a win more the nearer it is.
func Known(p *board.Position) (score int, ok bool) {
	us, them := p.SideToMove(), p.SideToMove().Other()
	var r result
	switch {
	case p.Occupied().Count() <= MaxExactMen:
		r = settingOf(p).result()
	case isBare(p, them) && canForceMate(p, us):
		r = win
	case isBare(p, us) && canForceMate(p, them) && !isStuck(p):
		r = loss
	default:
		return 0, false
	}
	switch r {
	case win:
		return winningScore(p, us), true
	case loss:
		return -winningScore(p, them), true
	default:
		return 0, true
	}
}

func isBare(p *board.Position, c board.Color) bool { return p.ByColor(c).Rest() == 0 }

// canForceMate reports whether c's pieces, without its pawns, can mate a bare king.
func canForceMate(p *board.Position, c board.Color) bool {
	bishops, knights := p.Pieces(c, board.Bishop), p.Pieces(c, board.Knight)
	return p.Pieces(c, board.Queen)|p.Pieces(c, board.Rook) != 0 || bishops&light != 0 && bishops&^light != 0 ||
		bishops != 0 && knights != 0 || knights.Count() > 2
}

// isStuck reports whether the mover's bare king has no move.
func isStuck(p *board.Position) bool {
	us := p.SideToMove()
	return board.Orthodox().KingAttacks(kingOf(p, us))&^attacksOnKing(p, us) == 0
}

// attacksOnKing returns the squares on which c's king would be attacked.
func attacksOnKing(p *board.Position, c board.Color) (attacked board.Bitboard) {
	for rest := p.ByColor(c.Other()); rest != 0; rest = rest.Rest() {
		attacked |= board.Orthodox().Attacks(p.At(rest.First()), rest.First(), p.Occupied()&^p.Pieces(c, board.King))
	}
	return attacked
}

// values weigh the material.
var values = [...]int{board.Pawn: 100, board.Knight: 320, board.Bishop: 330, board.Rook: 500, board.Queen: 1000}

// pieceMaterial returns the worth of c's men without the pawns.
func pieceMaterial(p *board.Position, c board.Color) (sum int) {
	for k := board.Knight; k <= board.Queen; k++ {
		sum += values[k] * p.Pieces(c, k).Count()
	}
	return sum
}
