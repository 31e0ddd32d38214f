package movegen

import "conjure/board"

// Cover is what a set of pieces in Heaven lends, square by square. The zero
// value covers nothing.
type Cover struct{ byKind [8]board.Bitboard }

// Compute sets c to what the given pieces of p cover.
func (c *Cover) Compute(p *board.Position, lenders board.Bitboard) {
	g, occupied := board.Diamond(), p.Occupied()
	pawns := lenders & p.ByKind(board.Pawn)
	c.byKind[board.Pawn] = besideOnDiamond(stepsOnDiamond(pawns, p.ByColor(board.White))) & g.Squares()
	c.byKind[board.Knight] = knightAttacks(g, lenders&p.ByKind(board.Knight))
	c.byKind[board.Bishop] = bishopAttacks(g, lenders&p.ByKind(board.Bishop), occupied)
	c.byKind[board.Rook] = rookAttacks(g, lenders&p.ByKind(board.Rook), occupied)
	c.byKind[board.King] = aroundOnDiamond(lenders&p.ByKind(board.King)) & g.Squares()
}

// By returns the squares on which a piece may move as the given kind.
func (c *Cover) By(kind board.Kind) board.Bitboard { return c.byKind[kind&7] }

// Any returns the squares on which a piece has some power.
func (c *Cover) Any() board.Bitboard {
	return c.byKind[board.Pawn] | c.byKind[board.Knight] | c.byKind[board.Bishop] | c.byKind[board.Rook] | c.byKind[board.King]
}

// Reach returns where the powers lent to the piece on from would take it: empty
// squares, enemy pieces, and the friends on whose squares it could recapture.
func (c *Cover) Reach(p *board.Position, from board.Square) board.Bitboard {
	return c.reach(board.Diamond(), from, p.At(from).Color(), p.Occupied())
}

func (c *Cover) reach(g *board.Geometry, from board.Square, owner board.Color, occupied board.Bitboard) board.Bitboard {
	// Masks instead of branches: which kinds cover a piece is unpredictable.
	lent := func(kind board.Kind) board.Bitboard { return -(c.byKind[kind] >> (from & 63) & 1) }
	ahead := shift(from.Bitboard(), diamondRank-2*diamondRank*int(owner)) & g.KingAttacks(from)
	return lent(board.Pawn)&(ahead&^occupied|g.PawnAttacks(owner, from)&occupied) |
		lent(board.Knight)&g.KnightAttacks(from) |
		lent(board.Bishop)&g.BishopAttacks(from, occupied) |
		lent(board.Rook)&g.RookAttacks(from, occupied) |
		lent(board.King)&g.KingAttacks(from)
}

// Attacks returns the union of [Cover.Reach] over owner's pieces.
func (c *Cover) Attacks(p *board.Position, owner board.Color) board.Bitboard {
	g, ours, occupied := board.Diamond(), p.ByColor(owner), p.Occupied()
	ahead := stepsOnDiamond(ours&c.byKind[board.Pawn], p.ByColor(board.White))
	return (ahead&^occupied|besideOnDiamond(ahead)&occupied|aroundOnDiamond(ours&c.byKind[board.King]))&g.Squares() |
		knightAttacks(g, ours&c.byKind[board.Knight]) |
		bishopAttacks(g, ours&c.byKind[board.Bishop], occupied) |
		rookAttacks(g, ours&c.byKind[board.Rook], occupied)
}

// The shifts below never wrap round to another rank, but may give squares off the diamond.

// stepsOnDiamond returns the squares in front of pieces, of which those in white are White's.
func stepsOnDiamond(pieces, white board.Bitboard) board.Bitboard {
	return (pieces&white)<<diamondRank | (pieces&^white)>>diamondRank
}

func besideOnDiamond(b board.Bitboard) board.Bitboard { return b&^diamondFileA>>1 | b&^diamondFileG<<1 }

// aroundOnDiamond returns the squares next to any of b.
func aroundOnDiamond(b board.Bitboard) board.Bitboard {
	row := besideOnDiamond(b) | b
	return besideOnDiamond(b) | row<<diamondRank | row>>diamondRank
}
