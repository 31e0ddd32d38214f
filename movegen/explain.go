package movegen

import (
	"errors"

	"conjure/board"
)

// explain says why a request matches no legal move.
func explain(Rules, *board.Position, request) error { return errors.New("that move is not legal here") }
