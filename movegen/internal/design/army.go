package design

import "conjure/board"

// Army is the pieces of a game.
type Army struct {
	// Pieces holds how each kind moves. It is nil for a kind that the game lacks.
	Pieces [8]*Piece
	// Size is the number of pieces that each side begins with, on the board and off it.
	Size int
}

// Piece is how a kind moves.
type Piece struct {
	// Moves are its leaps to an empty square, and Captures those onto another piece.
	Moves, Captures []Leap
	// Straight and Diagonal make it slide along ranks and files, and along diagonals.
	Straight, Diagonal bool
	// Words complete the sentence "It moves …".
	Words string
}

// Leap is a displacement as White sees it. Nothing can block it.
type Leap struct{ Files, Ranks int }

// Kinds returns the kinds that the army has.
func (a *Army) Kinds() (kinds board.KindSet) {
	for kind, piece := range a.Pieces {
		if piece != nil {
			kinds |= board.Kind(kind).Set()
		}
	}
	return kinds
}

var (
	knightLeaps = []Leap{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}
	kingSteps   = []Leap{{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}}

	orthodoxPieces = [8]*Piece{
		board.Pawn:   {Moves: []Leap{{0, 1}}, Captures: []Leap{{-1, 1}, {1, 1}}, Words: "one square straight ahead, or captures one square diagonally ahead"},
		board.Knight: {Moves: knightLeaps, Captures: knightLeaps, Words: "two squares along a rank or file and one to the side"},
		board.Bishop: {Diagonal: true, Words: "along diagonals"},
		board.Rook:   {Straight: true, Words: "along ranks and files"},
		board.Queen:  {Straight: true, Diagonal: true, Words: "along ranks, files and diagonals"},
		board.King:   {Moves: kingSteps, Captures: kingSteps, Words: "one square in any direction"},
	}
)

// without returns the pieces less one kind.
func without(pieces [8]*Piece, kind board.Kind) [8]*Piece {
	pieces[kind] = nil
	return pieces
}
