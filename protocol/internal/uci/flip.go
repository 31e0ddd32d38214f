package uci

import (
	"errors"

	"conjure/movegen"
	"conjure/movegen/symmetry"
)

// flip swaps the colours and mirrors the board from top to bottom. The game's history is dropped.
func (s *session) flip(command) {
	if s.refusal != nil {
		s.complain(s.refusal)
		return
	}
	game := s.engine.Game()
	flipped, ok := symmetry.Flip(game.Rules(), game.Position())
	if !ok {
		s.complain(errors.New("this game has no position that is the present one with the sides swapped"))
		return
	}
	s.engine.SetGame(movegen.NewGameAt(game.Rules(), flipped))
}
