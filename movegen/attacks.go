package movegen

import "conjure/board"

// These go kind by kind, since a switch on each piece's kind would be mispredicted.

// kingAttacks returns what kings on all the squares of from would attack.
func kingAttacks(g *board.Geometry, from board.Bitboard) (attacked board.Bitboard) {
	for ; from != 0; from = from.Rest() {
		attacked |= g.KingAttacks(from.First())
	}
	return attacked
}

func knightAttacks(g *board.Geometry, from board.Bitboard) (attacked board.Bitboard) {
	for ; from != 0; from = from.Rest() {
		attacked |= g.KnightAttacks(from.First())
	}
	return attacked
}

func bishopAttacks(g *board.Geometry, from, occupied board.Bitboard) (attacked board.Bitboard) {
	for ; from != 0; from = from.Rest() {
		attacked |= g.BishopAttacks(from.First(), occupied)
	}
	return attacked
}

func rookAttacks(g *board.Geometry, from, occupied board.Bitboard) (attacked board.Bitboard) {
	for ; from != 0; from = from.Rest() {
		attacked |= g.RookAttacks(from.First(), occupied)
	}
	return attacked
}

// diagonalSliders returns the bishops and queens of both sides.
func diagonalSliders(p *board.Position) board.Bitboard {
	return p.ByKind(board.Bishop) | p.ByKind(board.Queen)
}

// straightSliders returns the rooks and queens of both sides.
func straightSliders(p *board.Position) board.Bitboard {
	return p.ByKind(board.Rook) | p.ByKind(board.Queen)
}

// pieceAttacks returns what pieces of one side attack, pawns aside.
func pieceAttacks(g *board.Geometry, p *board.Position, pieces, occupied board.Bitboard) board.Bitboard {
	return kingAttacks(g, pieces&p.ByKind(board.King)) | knightAttacks(g, pieces&p.ByKind(board.Knight)) |
		bishopAttacks(g, pieces&diagonalSliders(p), occupied) | rookAttacks(g, pieces&straightSliders(p), occupied)
}

// sliderAttacks reports whether a rook, bishop or queen among pieces attacks s.
func sliderAttacks(g *board.Geometry, p *board.Position, s board.Square, pieces, occupied board.Bitboard) bool {
	return (g.RookAttacks(s, occupied)&straightSliders(p)|g.BishopAttacks(s, occupied)&diagonalSliders(p))&pieces != 0
}
