package bench

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"

	"conjure/internal/base/spec"
	"conjure/internal/testing/testenv"
	"conjure/movegen"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// nodeCounts runs the benchmark, and returns the nodes of each game and in all.
func nodeCounts(t *testing.T, options Options) (games map[string]uint64, total uint64) {
	t.Helper()
	var out strings.Builder
	require.NoError(t, Run(t.Context(), &out, options))
	lines := strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
	games = map[string]uint64{}
	for _, row := range lines[1 : len(lines)-1] {
		var name string
		var count, depth, nodes uint64
		_, err := fmt.Sscan(row, &name, &count, &depth, &nodes)
		require.NoError(t, err, row)
		games[name] = nodes
	}
	require.Regexp(t, `^[1-9]\d* nodes [1-9]\d* nps$`, lines[len(lines)-1])
	_, err := fmt.Sscan(lines[len(lines)-1], &total)
	require.NoError(t, err)
	return games, total
}

func TestEachGameCountsTheSameAloneAndAmongOthers(t *testing.T) {
	games, total := nodeCounts(t, Options{Depth: 4})
	require.Len(t, games, len(testenv.Inventors()))
	var sum uint64
	for name, nodes := range games {
		_, alone := nodeCounts(t, Options{Variant: strings.ToUpper(name), Depth: 4})
		assert.Equal(t, nodes, alone, name)
		sum += nodes
	}
	assert.Equal(t, total, sum)
}

func TestEveryGameHasPositionsToSearch(t *testing.T) {
	for _, rules := range movegen.Variants() {
		w := spec.Entry(workloads, rules)
		assert.Positive(t, w.depth, rules.Name())
		assert.NotEmpty(t, w.fens, rules.Name())
		for _, fen := range w.fens {
			game, err := movegen.NewGameFromFEN(rules, fen)
			require.NoError(t, err)
			assert.False(t, game.Result().Over(), fen)
		}
	}
}

func TestBadOptions(t *testing.T) {
	assert.ErrorContains(t, Run(t.Context(), io.Discard, Options{Variant: "shogi"}), "heaven-b")
	assert.ErrorContains(t, Run(t.Context(), io.Discard, Options{Depth: -1}), "the depth is -1")
}

func TestACancelledRunGivesNoTotal(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var out strings.Builder
	require.ErrorIs(t, Run(ctx, &out, Options{Depth: 100}), context.Canceled)
	assert.NotContains(t, out.String(), "nps")
}
