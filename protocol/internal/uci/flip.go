package uci

import (
	"conjure/board"
	"conjure/movegen"
)

// flip swaps the colours and mirrors the board from top to bottom. The game's history is dropped.
func (s *session) flip(command) {
	if s.refusal != nil {
		s.complain(s.refusal)
		return
	}
	game := s.engine.Game()
	s.engine.SetGame(movegen.NewGameAt(game.Rules(), flipped(game.Rules().Geometry(), game.Position())))
}

func flipped(g *board.Geometry, p *board.Position) *board.Position {
	across := func(s board.Square) board.Square { return g.At(g.File(s), g.Ranks()-1-g.Rank(s)) }
	each := func(squares board.Bitboard) (mirrored board.Bitboard) {
		for ; squares != 0; squares = squares.Rest() {
			mirrored |= across(squares.First()).Bitboard()
		}
		return mirrored
	}
	f := new(board.Position)
	for c := board.White; c <= board.Black; c++ {
		for kind := board.Pawn; kind <= board.King; kind++ {
			for squares := each(p.Pieces(c, kind)); squares != 0; squares = squares.Rest() {
				f.Put(board.NewPiece(c.Other(), kind), squares.First())
			}
			f.AddToHand(board.NewPiece(c.Other(), kind), p.InHand(c, kind))
		}
		f.SetRookRun(c.Other(), p.RookRun(c))
		f.SetPromotions(c.Other(), p.Promotions(c))
	}
	if p.EnPassant() != board.NoSquare {
		f.SetEnPassant(across(p.EnPassant()))
	}
	f.SetSideToMove(p.SideToMove().Other())
	f.SetCastling(p.Castling()>>2 | p.Castling()&3<<2)
	f.SetReserve(each(p.Reserve()))
	f.SetTurned(each(p.Turned()))
	f.SetCounters(p.HalfmoveClock(), p.MoveNumber())
	return f
}
