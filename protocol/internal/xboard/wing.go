package xboard

import (
	"conjure/board"
	"conjure/movegen"
)

// waiting returns the letter of the piece that starts the game on a cell off
// the board, or dark.
func (v *Variant) waiting(c cell) byte {
	column := c.file - v.wingFile()
	if v.wing == nil || column < 0 || c.file >= v.files() || c.rank >= v.ranks() {
		return dark
	}
	switch mirrored := v.ranks() - 1 - c.rank; {
	case c.rank < len(v.wing):
		return v.wing[c.rank][column]
	case mirrored < len(v.wing):
		return colored(v.wing[mirrored][column], board.Black)
	default:
		return dark
	}
}

// reserveFiles holds the home file of each piece in reserveWing.
var reserveFiles = [...]string{"abcd", "hgfe", "abcd", "efgh"}

// home returns the home of the piece that waits on a cell of the wing of reserves.
func (v *Variant) home(c cell) board.Square {
	piece := board.PieceFromLetter(v.waiting(c))
	row, rank := c.rank, 0
	if piece.Kind() == board.Pawn {
		rank = 1
	}
	if piece.Color() == board.Black {
		row, rank = v.ranks()-1-row, v.ranks()-1-rank
	}
	return v.geometry().At(int(reserveFiles[row][c.file-v.wingFile()]-'a'), rank)
}

// isWaiting reports whether the piece that starts on a cell of the wing has yet
// to enter p. Of a lineup's pawns, those nearest the board count as gone.
func (v *Variant) isWaiting(p *board.Position, c cell) bool {
	if v.rules.Has(movegen.Reserves) {
		return p.Reserve().Has(v.home(c))
	}
	letter, later := v.waiting(c), 0
	for c.file++; v.waiting(c) == letter; c.file++ {
		later++
	}
	piece := board.PieceFromLetter(letter)
	return p.InHand(piece.Color(), piece.Kind()) > later
}

// entrances returns the cells of the wing from which the mover can bring in a
// piece of a kind. A reserve piece must also have the given home.
func (s *scene) entrances(kind board.Kind, home board.Square) (cells []cell) {
	letter := board.NewPiece(s.position.SideToMove(), kind).Letter()
	anyHome := !s.rules.Has(movegen.Reserves)
	for c := range s.cells() {
		if c.file >= s.wingFile() && s.grid.at(c) == letter && (anyHome || s.home(c) == home) {
			cells = append(cells, c)
		}
	}
	return cells
}
