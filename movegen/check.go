package movegen

import "conjure/board"

// Checkers returns the sources of a check on the side to move: the squares of
// the pieces on the board and, in Creation Chess, the homes of those in
// reserve. Both are empty if there is no check, as always in Heaven.
func Checkers(r Rules, p *board.Position) (pieces, homes board.Bitboard) {
	if !r.Has(royalKings) || p.ByKind(board.King).Count() < 2 {
		return 0, 0
	}
	king := kingSquare(p, p.SideToMove())
	for rest := reserveOf(p, p.SideToMove().Other()); rest != 0 && !r.described().amends(noReserveChecks); rest = rest.Rest() {
		if r.entries(p, rest.First()).Has(king) {
			homes |= rest & -rest
		}
	}
	return enemiesAttacking(r.Geometry(), p, king), homes
}

// enemiesAttacking returns the pieces of the side not to move that attack s.
func enemiesAttacking(g *board.Geometry, p *board.Position, s board.Square) (found board.Bitboard) {
	for rest := p.ByColor(p.SideToMove().Other()); rest != 0; rest = rest.Rest() {
		from := rest.First()
		if g.Attacks(board.NewPiece(heading(p, from), p.At(from).Kind()), from, p.Occupied()).Has(s) {
			found |= from.Bitboard()
		}
	}
	return found
}

// heading returns the side whose forward direction the piece on s follows.
func heading(p *board.Position, s board.Square) board.Color {
	if p.Turned().Has(s) {
		return p.At(s).Color().Other()
	}
	return p.At(s).Color()
}
