package xboard

import (
	"strings"

	"conjure/board"
)

// turnedLetters holds, by kind, the letters of ChessFree60's pieces that face
// their own back row. The queen enters last, when facings no longer count.
const turnedLetters = ".UHETQM"

// StandIn is one of XBoard's fairy pieces, used for a piece of ours.
type StandIn struct {
	// Picture is XBoard's name for the piece's picture, without the colour.
	Picture string
	// Kind is what the piece stands for.
	Kind board.Kind
	// Turned tells whether that piece faces its own back row.
	Turned bool
}

// StandIns lists the pieces that need a picture other than XBoard's own.
func StandIns() []StandIn {
	return []StandIn{
		// Heaven's, in the order of heavenSlots.
		{"Advisor", board.Pawn, false}, {"Commoner", board.King, false},
		// ChessFree60's, in the order of free60Slots.
		{"Wizard", board.Pawn, false}, {"Copper", board.Knight, false}, {"Iron", board.Bishop, false},
		{"Viking", board.Rook, false}, {"Flag", board.King, false},
		{"Axe", board.Pawn, true}, {"Dolphin", board.Knight, true}, {"Leopard", board.Bishop, true},
		{"Claw", board.Rook, true}, {"Left", board.King, true},
	}
}

// letterAt returns XBoard's letter for the piece on the occupied square s.
func letterAt(p *board.Position, s board.Square) byte {
	piece := p.At(s)
	if p.Turned().Has(s) {
		return colored(turnedLetters[piece.Kind()], piece.Color())
	}
	return piece.Letter()
}

// readLetter returns the piece that one of XBoard's letters stands for, or
// [board.NoPiece].
func readLetter(letter byte) (piece board.Piece, turned bool) {
	if piece = board.PieceFromLetter(letter); piece != board.NoPiece {
		return piece, false
	}
	kind := strings.IndexByte(turnedLetters, colored(letter, board.White))
	switch {
	case kind <= 0:
		return board.NoPiece, false
	case letter == turnedLetters[kind]:
		return board.NewPiece(board.White, board.Kind(kind)), true
	default:
		return board.NewPiece(board.Black, board.Kind(kind)), true
	}
}

// colored returns a letter in the case that FEN uses for c.
func colored(letter byte, c board.Color) byte {
	const caseBit = 'a' - 'A'
	switch lower := letter | caseBit; {
	case lower < 'a' || lower > 'z':
		return letter
	case c == board.White:
		return lower - caseBit
	default:
		return lower
	}
}
