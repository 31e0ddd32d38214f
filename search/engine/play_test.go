package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"conjure/search"
	"conjure/search/engine"
)

// TestSelfPlay plays whole games, and checks every line reported on the way.
func TestSelfPlay(t *testing.T) {
	for _, v := range engine.Variants() {
		t.Run(v.Name(), func(t *testing.T) {
			for round, lines := range []string{"1", "1", "3"} {
				e := engineAt(t, v.Name(), "")
				require.NoError(t, e.SetOption("MultiPV", lines))
				game := e.Game()
				for !game.Result().Over() {
					require.Less(t, game.Ply(), 1000, "the game does not end")
					var last search.Info
					result := e.Search(t.Context(), search.Limits{Nodes: uint64(1500 + 1700*round)}, func(info search.Info) {
						requireSoundLine(t, game, info)
						require.GreaterOrEqual(t, info.Nodes, last.Nodes)
						if info.Line == 1 {
							last = info
						}
					})
					require.Equal(t, last.PV[0], result.Best)
					require.NoError(t, game.Play(result.Best))
				}
				t.Log(game.Result(), "after", game.Ply(), "plies")
			}
		})
	}
}
