package heaven

import (
	"conjure/board"
)

// Powers returns, for each side, the squares on which its pieces may borrow each kind's move.
func (r *Generator) Powers(p *board.Position) (powers [2]board.Powers) {
	if cover(&powers[board.White], p, r.lenders(p, board.White)); r.lendingEnemies != 0 {
		powers[board.Black] = powers[board.White]
	} else {
		cover(&powers[board.Black], p, p.ByColor(board.Black))
	}
	return powers
}

// cover sets the powers to what some pieces cover.
func cover(powers *board.Powers, p *board.Position, lenders board.Bitboard) {
	g, occupied := board.Diamond(), p.Occupied()
	pawns := lenders & p.ByKind(board.Pawn)
	powers[board.Pawn] = besideOnDiamond(stepsOnDiamond(pawns, p.ByColor(board.White))) & g.Squares()
	powers[board.Knight] = g.AllKnightAttacks(lenders & p.ByKind(board.Knight))
	powers[board.Bishop] = g.AllBishopAttacks(lenders&p.ByKind(board.Bishop), occupied)
	powers[board.Rook] = g.AllRookAttacks(lenders&p.ByKind(board.Rook), occupied)
	powers[board.King] = aroundOnDiamond(lenders&p.ByKind(board.King)) & g.Squares()
}

// Attacks returns where the borrowed moves of c's pieces reach.
func (r *Generator) Attacks(p *board.Position, c board.Color) board.Bitboard {
	var powers board.Powers
	cover(&powers, p, r.lenders(p, c))
	return powers.Attacks(board.Diamond(), p, c)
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
