package search

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"conjure/board"
	"conjure/eval"
)

func TestThreadsVote(t *testing.T) {
	const a, b = 1, 2
	choice := func(m board.Move, depth int, score eval.Score) Info {
		return Info{Depth: depth, Score: score, PV: []board.Move{m}}
	}
	for name, c := range map[string]struct {
		winner  int
		choices []Info
	}{
		"the main thread wins a tie":   {0, []Info{choice(a, 10, 5), choice(b, 10, 5)}},
		"two outvote one":              {1, []Info{choice(a, 10, 5), choice(b, 10, 0), choice(b, 9, 0)}},
		"deeper counts for more":       {1, []Info{choice(a, 10, 5), choice(b, 11, 5)}},
		"and so does better":           {2, []Info{choice(a, 10, 5), choice(a, 10, 5), choice(b, 10, 90)}},
		"the quickest win is taken":    {2, []Info{choice(a, 20, 900), choice(a, 20, eval.WinIn(9)), choice(b, 5, eval.WinIn(7))}},
		"a proved loss is avoided":     {2, []Info{choice(a, 10, 90), choice(a, 12, -eval.WinIn(8)), choice(b, 9, -200)}},
		"hope does not undo the proof": {0, []Info{choice(a, 12, -eval.WinIn(8)), choice(b, 5, 0)}},
	} {
		assert.Equal(t, c.winner, elect(c.choices), name)
	}
}
