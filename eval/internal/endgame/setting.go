package endgame

import "conjure/board"

// MaxExactMen is the size of the endings that the bitbases hold, with the kings.
const MaxExactMen = 4

// setting is a position of at most four men.
type setting struct {
	// men are those beside the kings. Either may be NoPiece, and its square then means nothing.
	men [2]board.Piece
	// squares has the kings by colour, and then the men.
	squares [4]board.Square
	mover   board.Color
}

const firstMan = 2 // in squares

func settingOf(p *board.Position) (s setting) {
	s.mover, s.squares[board.White], s.squares[board.Black] = p.SideToMove(), kingOf(p, board.White), kingOf(p, board.Black)
	for i, rest := 0, p.Occupied()&^p.ByKind(board.King); rest != 0; i, rest = i+1, rest.Rest() {
		s.men[i], s.squares[firstMan+i] = p.At(rest.First()), rest.First()
	}
	return s
}

// precedence orders the men of a setting: pawns, then from the queen down, and of two alike the mover's.
func (s *setting) precedence(man board.Piece) int {
	byKind := [8]int{board.Pawn: 10, board.Queen: 8, board.Rook: 6, board.Bishop: 4, board.Knight: 2}[man.Kind()]
	if man.Color() == s.mover {
		return byKind + 1
	}
	return byKind
}

// standardize turns s into the one of its mirror images that the bitbases hold. The first man is White's. An anchor, which is
// that man if it is a pawn and otherwise White's king, is on the queen's side, and without pawns in the triangle a1-d1-d4.
func (s *setting) standardize() {
	if s.precedence(s.men[1]) > s.precedence(s.men[0]) {
		s.men[0], s.men[1], s.squares[2], s.squares[3] = s.men[1], s.men[0], s.squares[3], s.squares[2]
	}
	if s.men[0].Color() == board.Black {
		s.swapColors()
	}
	if fileOf(s.anchor()) >= 4 {
		s.reflect(7)
	}
	if s.hasPawns() {
		return
	}
	if rankOf(s.anchor()) >= 4 {
		s.reflect(56)
	}
	if rankOf(s.anchor()) > fileOf(s.anchor()) {
		s.transpose()
	}
}

// hasPawns needs the men in the order of precedence.
func (s *setting) hasPawns() bool { return s.men[0].Kind() == board.Pawn }

// slots returns the places in squares of the anchor, and of the other one of White's king and the first man.
func (s *setting) slots() (anchor, other int) {
	if s.hasPawns() {
		return firstMan, int(board.White)
	}
	return int(board.White), firstMan
}

func (s *setting) anchor() board.Square {
	anchor, _ := s.slots()
	return s.squares[anchor]
}

func (s *setting) swapColors() {
	for i, man := range s.men {
		if man != board.NoPiece {
			s.men[i] = board.NewPiece(man.Color().Other(), man.Kind())
		}
	}
	s.mover, s.squares[0], s.squares[1] = s.mover.Other(), s.squares[1], s.squares[0]
	s.reflect(56)
}

func (s *setting) reflect(bits board.Square) {
	for i := range s.squares {
		s.squares[i] ^= bits
	}
}

func (s *setting) transpose() {
	for i, square := range s.squares {
		s.squares[i] = square>>3 | square&7<<3
	}
}

// index returns the place of a standard setting among those with its men and its anchor.
func (s *setting) index() int {
	_, other := s.slots()
	index := int(s.mover)<<12 | int(s.squares[other])<<6 | int(s.squares[board.Black])
	if s.men[1] != board.NoPiece {
		index |= int(s.squares[firstMan+1]) << 13
	}
	return index
}
