package conformance

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/movegen"
)

func TestCanWin(t *testing.T) {
	for _, c := range []struct {
		rules        movegen.Rules
		fen          string
		white, black bool
	}{
		{chess, "7k/8/8/8/8/8/P7/K7 w", true, false},
		{chess, "6qk/8/8/8/8/8/8/KN6 w", false, true},
		{chess, "6rk/8/8/8/8/8/8/KN6 w", true, true},
		{chess, "7k/8/8/8/8/8/8/KNN5 w", true, false},
		{chess, "6rk/8/8/8/8/8/8/KB1B4 w", false, true},
		{chess, "7k/p7/8/8/8/8/8/KB6 w", true, true},
		{chess, "5b1k/8/8/8/8/8/8/KB6 w", true, true},
		{creation, creation.StartFEN(), true, true},
		{creation, "7k/8/8/8/8/8/8/K7[8/p7/8/8] w", false, true},
		{free60, "4k/5/5/5/K4[q] b", false, true},
		{heaven, "***k***/**3**/*5*/7/7/7/*5*/**3**/***K***[p] w", false, true},
		{heaven, "***k***/**1p1**/*5*/7/3P3/7/*5*/**3**/***K***[] w", false, true},
		{heavenB, "***k***/**1p1**/*5*/7/3P3/7/*5*/**3**/***K***[] w", true, true},
	} {
		p, err := movegen.ParseFEN(c.rules, c.fen)
		require.NoError(t, err)
		assert.Equal(t, [2]bool{c.white, c.black}, [2]bool{movegen.CanWin(c.rules, &p, board.White), movegen.CanWin(c.rules, &p, board.Black)}, c.fen)
	}
}
