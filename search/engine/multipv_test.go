package engine

import (
	"cmp"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/movegen"
	"conjure/search"
)

// rounds returns each set of lines that a search reports.
func rounds(t *testing.T, game *movegen.Game, lines int, limits search.Limits) (sets [][]search.Info) {
	t.Helper()
	e := New()
	e.SetGame(game)
	require.NoError(t, e.SetOption("MultiPV", strconv.Itoa(lines)))
	result := e.Search(t.Context(), limits, func(info search.Info) {
		if info.Line == 1 {
			sets = append(sets, nil)
		}
		sets[len(sets)-1] = append(sets[len(sets)-1], info)
	})
	require.Equal(t, sets[len(sets)-1][0].PV[0], result.Best)
	for _, set := range sets {
		require.True(t, slices.IsSortedFunc(set, func(a, b search.Info) int { return cmp.Compare(b.Score, a.Score) }), "%v", set)
	}
	return sets
}

func TestLinesComeInOrder(t *testing.T) {
	game, err := movegen.NewGameFromFEN(movegen.Creation(), "8/8/2nr1p2/4p3/5P2/3P4/3B4/4R3[2bqkbn1/pppp2pp/PPP1P1PP/1N1QKBN1] b - - 0 8")
	require.NoError(t, err)
	assert.Len(t, rounds(t, game, 4, search.Limits{Depth: 5}), 5)
	require.NoError(t, game.PlayText("c6a5", "d2c3", "a5c6", "c3d2"))
	assert.Len(t, rounds(t, game, len(game.LegalMoves()), search.Limits{Depth: 3}), 3, "with a move that repeats")
}

func TestMateWithSeveralLinesFindsEverySolution(t *testing.T) {
	game, err := movegen.NewGameFromFEN(movegen.Heaven(), "***k***/**2b**/*3P1*/7/2p1P2/p2p3/*2B2*/**1R1**/***K***[RNNP] w - - 0 14")
	require.NoError(t, err)
	wins := func(lines []search.Info) map[board.Move]int {
		found := map[board.Move]int{}
		for _, line := range lines {
			if moves, forced := line.Score.Mate(); forced && moves > 0 && moves <= 3 {
				found[line.PV[0]] = moves
			}
		}
		return found
	}
	var oneByOne []search.Info
	e := New()
	e.SetGame(game)
	for _, m := range game.LegalMoves() {
		oneByOne = append(oneByOne, e.Search(t.Context(), search.Limits{Mate: 3, Moves: []board.Move{m}}, nil).Info)
	}
	want := wins(oneByOne)
	require.Greater(t, len(want), 1)
	for _, lines := range []int{2, len(want) + 3} {
		sets := rounds(t, game, lines, search.Limits{Mate: 3})
		got := wins(sets[len(sets)-1])
		assert.Len(t, got, min(lines, len(want)))
		assert.Subset(t, want, got)
	}
}

// The result repeats the best line, so its totals must not be older than those of the lines after it.
func TestLinesOfOneReportShareTheirTotals(t *testing.T) {
	e := New()
	require.NoError(t, e.SetOption("MultiPV", "4"))
	var last search.Info
	result := e.Search(t.Context(), search.Limits{Depth: 3}, func(info search.Info) { last = info })
	require.Equal(t, 4, last.Line)
	assert.Equal(t, last.Time, result.Time)
	assert.Equal(t, last.Nodes, result.Nodes)
}
