package movegen

import "conjure/board"

// CanWin reports whether c still has the pieces to win, however badly the opponent
// plays. If it has not, the opponent's flag falls to a draw. It judges by
// material alone, so it says yes of a position that is only locked.
func CanWin(r Rules, p *board.Position, c board.Color) bool { return r.canWin(p, c) }

// lightSquares are those of the orthodox board.
const lightSquares board.Bitboard = 0x55AA55AA55AA55AA

func ofOneColour(squares board.Bitboard) bool {
	return squares&lightSquares == 0 || squares&^lightSquares == 0
}

// lacksMaterial reports whether neither side can ever mate.
func lacksMaterial(p *board.Position) bool {
	if p.Reserve()|p.ByKind(board.Pawn)|p.ByKind(board.Rook)|p.ByKind(board.Queen) != 0 {
		return false
	}
	knights, bishops := p.ByKind(board.Knight), p.ByKind(board.Bishop)
	return (knights|bishops).Rest() == 0 || knights == 0 && ofOneColour(bishops)
}

func (r *creationRules) canWin(p *board.Position, c board.Color) bool {
	kings, knights, bishops := p.ByKind(board.King), p.ByKind(board.Knight), p.ByKind(board.Bishop)
	ours, theirs := p.ByColor(c)&^kings, p.ByColor(c.Other())&^kings
	switch {
	case r.Has(Goalfields) || kings.Count() < 2 || reserveOf(p, c) != 0:
		return true
	case ours == 0:
		return false
	case p.Reserve() != 0:
		return true
	// A minor piece mates only a king that its own pieces hem in, and cannot help.
	case ours&^knights == 0 && ours.Rest() == 0:
		return theirs&^p.ByKind(board.Queen) != 0
	case ours&^bishops == 0:
		return !ofOneColour(bishops) || knights|p.ByKind(board.Pawn) != 0
	default:
		return true
	}
}

func (*free60Rules) canWin(p *board.Position, c board.Color) bool {
	return p.ByColor(c).Rest() != 0 || p.HandSize(c) > 0
}

// canWin finds a side that will never move again, and so never capture.
func (r *heavenRules) canWin(p *board.Position, c board.Color) bool {
	if p.HandSize(c) > 0 || r.lendingEnemies != 0 {
		return p.HandSize(c) > 0 || p.ByColor(c) != 0
	}
	alone := *p
	for enemies := p.ByColor(c.Other()); enemies != 0; enemies = enemies.Rest() {
		alone.Remove(enemies.First())
	}
	var cover Cover
	cover.Compute(&alone, alone.Occupied())
	return cover.Any()&alone.Occupied() != 0
}
