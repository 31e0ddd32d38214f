package xboard

import (
	"conjure/board"
	"conjure/movegen/offboard"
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

// slot returns the colour, the kind and any home of the piece that waits on a cell of the wing.
func (v *Variant) slot(c cell) offboard.Slot {
	piece := board.PieceFromLetter(v.waiting(c))
	slot := offboard.Slot{Color: piece.Color(), Kind: piece.Kind(), Home: board.NoSquare}
	if v.tray.Name() != offboard.Reserve {
		return slot
	}
	row, rank := c.rank, 0
	if piece.Kind() == board.Pawn {
		rank = 1
	}
	if piece.Color() == board.Black {
		row, rank = v.ranks()-1-row, v.ranks()-1-rank
	}
	slot.Home = v.geometry().At(int(reserveFiles[row][c.file-v.wingFile()]-'a'), rank)
	return slot
}

// isWaiting reports whether the piece that starts on a cell of the wing has yet
// to enter p. Of a lineup's pawns, those nearest the board count as gone.
func (v *Variant) isWaiting(p *board.Position, c cell) bool {
	slot, later := v.slot(c), 0
	for c.file++; v.waiting(c) != dark && v.slot(c) == slot; c.file++ {
		later++
	}
	return v.tray.Count(p, slot) > later
}

// entrances returns the cells of the wing from which the mover can bring in a
// piece of a kind. A reserve piece must also have the given home.
func (s *scene) entrances(kind board.Kind, home board.Square) (cells []cell) {
	letter := board.NewPiece(s.position.SideToMove(), kind).Letter()
	for c := range s.cells() {
		if c.file >= s.wingFile() && s.grid.at(c) == letter && (s.slot(c).Home == board.NoSquare || s.slot(c).Home == home) {
			cells = append(cells, c)
		}
	}
	return cells
}
