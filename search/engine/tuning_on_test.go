//go:build tuning

package engine

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/search"
)

func TestAParameterLastsUntilTheVariantChanges(t *testing.T) {
	e := New()
	nodes := func() uint64 { e.NewGame(); return e.Search(t.Context(), search.Limits{Depth: 7}, nil).Nodes }
	usual := nodes()
	// The slope alone moves so small a tree less than a change of move order does.
	require.NoError(t, e.SetOption("LMRSlope", "0"))
	require.NoError(t, e.SetOption("LMRBase", "-50"))
	assert.Greater(t, nodes(), usual)
	require.NoError(t, e.SetOption("UCI_Variant", "heaven"))
	require.NoError(t, e.SetOption("UCI_Variant", "chess"))
	assert.Equal(t, usual, nodes())
}
