package engine_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/testing/testenv"
	"conjure/search"
	"conjure/search/engine"
	"conjure/search/internal/tuning"
)

func TestTuningLastsThroughVariantsUntilItIsEmptied(t *testing.T) {
	e := engine.New()
	nodes := func() uint64 { e.NewGame(); return e.Search(t.Context(), search.Limits{Depth: 7}, nil).Nodes }
	usual := nodes()
	require.NoError(t, e.SetOption("Tuning", "LMRSlope=0 LMRBase=-50"))
	tuned := nodes()
	assert.Greater(t, tuned, usual)
	require.ErrorContains(t, e.SetOption("Tuning", "LMRSlope=90 Luck=1"), "Tuning is unchanged")
	require.NoError(t, e.SetOption("UCI_Variant", "heaven"))
	require.NoError(t, e.SetOption("UCI_Variant", "chess"))
	assert.Equal(t, tuned, nodes())
	require.NoError(t, e.SetOption("Tuning", "<empty>"))
	assert.Equal(t, usual, nodes())
}

func TestLinesAreSoundAtTheEndsOfEveryRange(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, v := range engine.Variants() {
		e := engineAt(t, v.Name(), "")
		for game := range testenv.RandomGames(v.Rules(), 40) {
			var list strings.Builder
			for _, d := range tuning.Declarations() {
				fmt.Fprint(&list, " ", d.Name, "=", []int{d.Min, d.Max}[random.IntN(2)])
			}
			require.NoError(t, e.SetOption("Tuning", list.String()))
			e.SetGame(game)
			e.Search(t.Context(), search.Limits{Nodes: 5000}, func(info search.Info) { requireSoundLine(t, game, info) })
		}
	}
}
