package engine_test

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/testing/testenv"
	"conjure/movegen"
	"conjure/search"
	"conjure/search/engine"
)

// engineAt returns an engine in a position; an empty fen is the start.
func engineAt(t testing.TB, variant, fen string, moves ...string) *engine.Engine {
	t.Helper()
	e := engine.New()
	require.NoError(t, e.SetOption("UCI_Variant", variant))
	if fen != "" {
		game, err := movegen.NewGameFromFEN(e.Variant().Rules(), fen)
		require.NoError(t, err)
		e.SetGame(game)
	}
	require.NoError(t, e.Game().PlayText(moves...))
	return e
}

// requireSoundLine checks all that the protocol promises of a reported line.
func requireSoundLine(t testing.TB, game *movegen.Game, info search.Info) {
	t.Helper()
	replay := game.Clone()
	require.NotEmpty(t, info.PV, game.FEN())
	for i, m := range info.PV {
		require.False(t, i > 0 && replay.Result().Over(), "the line goes on after the end: %s", game.FEN())
		require.NoError(t, replay.Play(m), game.FEN())
	}
	require.True(t, len(info.PV) > 1 || replay.Result().Over(), "a line of one move: %s", game.FEN())
	if moves, forced := info.Score.Mate(); forced {
		winner, decisive := replay.Result().Winner()
		require.True(t, decisive, "mate %d does not end the game: %s %+v", moves, game.FEN(), info)
		require.Equal(t, moves > 0, winner == game.Position().SideToMove(), game.FEN())
		require.Len(t, info.PV, max(2*moves-1, -2*moves), game.FEN())
	}
}

func TestMateFindsTheShortestWin(t *testing.T) {
	// A node limit stands in for half a second, which would depend on the machine.
	const nodes = 1_000_000
	for _, v := range engine.Variants()[1:len(testenv.Inventors())] {
		data, err := os.ReadFile("testdata/" + v.Name() + ".wins.epd")
		require.NoError(t, err)
		for line := range strings.Lines(string(data)) {
			fen, length, _ := strings.Cut(strings.TrimSpace(line), ";dm ")
			want, err := strconv.Atoi(length)
			require.NoError(t, err)
			for _, asked := range []int{want - 1, want, want + 3} {
				e := engineAt(t, v.Name(), fen)
				result := e.Search(t.Context(), search.Limits{Mate: asked, Nodes: nodes}, nil)
				requireSoundLine(t, e.Game(), result.Info)
				assert.Less(t, result.Nodes, uint64(nodes), "mate %d in %s", asked, fen)
				if got, forced := result.Score.Mate(); asked >= want {
					assert.Equal(t, want, got, "mate %d in %s", asked, fen)
				} else if forced {
					assert.GreaterOrEqual(t, got, want, fen)
				}
			}
		}
	}
}

func TestALargeLeadDoesNotHideAQuietMate(t *testing.T) {
	e := engineAt(t, "creation", "3k4/6b1/2n5/3p4/8/2R1K3/1P2N2P/4qr2[8/1pp1pppp/P7/8] b - - 6 27")
	moves, _ := e.Search(t.Context(), search.Limits{Depth: 5}, nil).Score.Mate()
	assert.Equal(t, 2, moves)
}
