package movegen

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRefusalsNameTheMoveAndItsNumber(t *testing.T) {
	assert.EqualError(t, NewGame(Creation()).PlayText("Q@d1", "P@e5", "P@e4"),
		"move 3, P@e4: the queen is in play, so the king must be created now")
	assert.EqualError(t, NewGame(Heaven()).PlayText("c3c4", "e7e6", "e3e4", "d7d6", "a4a5"),
		"move 5, a4a5: there is no piece on a4")
}
