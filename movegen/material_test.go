package movegen

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
)

func TestCanWin(t *testing.T) {
	for _, c := range []struct {
		rules        Rules
		fen          string
		white, black bool
	}{
		{Chess(), "7k/8/8/8/8/8/P7/K7 w", true, false},
		{Chess(), "6qk/8/8/8/8/8/8/KN6 w", false, true},
		{Chess(), "6rk/8/8/8/8/8/8/KN6 w", true, true},
		{Chess(), "7k/8/8/8/8/8/8/KNN5 w", true, false},
		{Chess(), "6rk/8/8/8/8/8/8/KB1B4 w", false, true},
		{Chess(), "7k/p7/8/8/8/8/8/KB6 w", true, true},
		{Chess(), "5b1k/8/8/8/8/8/8/KB6 w", true, true},
		{Creation(), Creation().StartFEN(), true, true},
		{Creation(), "7k/8/8/8/8/8/8/K7[8/p7/8/8] w", false, true},
		{ChessFree60(), "4k/5/5/5/K4[q] b", false, true},
		{Heaven(), "***k***/**3**/*5*/7/7/7/*5*/**3**/***K***[p] w", false, true},
		{Heaven(), "***k***/**1p1**/*5*/7/3P3/7/*5*/**3**/***K***[] w", false, true},
		{HeavenB(), "***k***/**1p1**/*5*/7/3P3/7/*5*/**3**/***K***[] w", true, true},
	} {
		p, err := ParseFEN(c.rules, c.fen)
		require.NoError(t, err)
		assert.Equal(t, [2]bool{c.white, c.black}, [2]bool{CanWin(c.rules, &p, board.White), CanWin(c.rules, &p, board.Black)}, c.fen)
	}
}
