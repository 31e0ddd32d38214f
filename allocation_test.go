package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/testing/testenv"
	"conjure/movegen"
	"conjure/perft"
	"conjure/search"
	"conjure/search/engine"
)

// This guard is in package main because only its tests are compiled with
// default.pgo, whose inlining can move a variable to the heap. Setting up and
// reporting allocate a little, but nothing may grow with the number of nodes.
func TestHotPathsAllocateNothing(t *testing.T) {
	const nodes, perftDepth, most = 100_000, 4, 200.0
	for _, rules := range append(movegen.Variants(), testenv.Amended()...) {
		e := engine.New()
		e.SetGame(movegen.NewGame(rules))
		assert.Less(t, testing.AllocsPerRun(1, func() {
			e.Search(t.Context(), search.Limits{Nodes: nodes}, nil)
		}), most, "search in %s", rules.Name())
		assert.Less(t, testing.AllocsPerRun(1, func() {
			_, err := perft.Count(t.Context(), e.Game(), perftDepth, perft.Options{Threads: 1})
			require.NoError(t, err)
		}), most, "perft in %s", rules.Name())
	}
}
