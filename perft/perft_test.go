package perft

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/testing/testenv"
	"conjure/movegen"
	"conjure/movegen/epd"
)

var allRules = []movegen.Rules{
	movegen.Chess(), movegen.Creation(), movegen.ChessFree60(),
	testenv.Game("chessfree60-6x6"), movegen.Heaven(), testenv.Game("heaven-b"),
}

func suitePath(rules movegen.Rules) string { return filepath.Join("testdata", rules.Name()+".epd") }

func gameAt(t *testing.T, rules movegen.Rules, fen string) *movegen.Game {
	t.Helper()
	game, err := movegen.NewGameFromFEN(rules, fen)
	require.NoError(t, err)
	return game
}

func TestReferenceCounts(t *testing.T) {
	var maxNodes uint64
	if testing.Short() {
		maxNodes = 10_000
	}
	for _, rules := range allRules {
		t.Run(rules.Name(), func(t *testing.T) {
			suite, err := os.ReadFile(suitePath(rules))
			require.NoError(t, err)
			reported := 0
			require.NoError(t, CheckSuite(t.Context(), rules, strings.NewReader(string(suite)), maxNodes, Options{}, func(c Check) {
				reported++
				assert.False(t, c.Failed(), "%+v", c)
			}))
			assert.Equal(t, strings.Count(string(suite), ";D"), reported)
		})
	}
}

func TestAllModesAgree(t *testing.T) {
	const minNodes = 5000
	spacing := 12
	if testing.Short() {
		spacing = 100
	}
	for _, rules := range allRules {
		text, err := os.ReadFile(suitePath(rules))
		require.NoError(t, err)
		records, err := epd.Read(bytes.NewReader(text))
		require.NoError(t, err)
		for i := 0; i < len(records); i += spacing {
			game := gameAt(t, rules, records[i].FEN)
			for depth, nodes := 0, uint64(1); nodes > 0 && nodes < minNodes && depth < 8; depth++ {
				nodes = requireModesAgree(t, game, depth)
			}
		}
	}
}

func requireModesAgree(t *testing.T, game *movegen.Game, depth int) (nodes uint64) {
	t.Helper()
	full, err := Divide(t.Context(), game, depth, Options{Stats: true})
	require.NoError(t, err)
	for _, options := range []Options{
		{}, {NoBulk: true}, {Threads: 3}, {HashMiB: 1}, {Threads: 3, HashMiB: 1, NoBulk: true}, {Threads: 3, HashMiB: 1, Stats: true},
	} {
		want := full
		if !options.Stats {
			want.Stats = Stats{}
		}
		got, err := Divide(t.Context(), game, depth, options)
		require.NoError(t, err)
		require.Equal(t, want, got, "%s at depth %d with %+v", game.FEN(), depth, options)
	}
	return full.Nodes
}

func TestThreadsShareAnOverfullTable(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	nodes, err := Count(t.Context(), movegen.NewGame(movegen.Chess()), 6, Options{Threads: 4, HashMiB: 1})
	require.NoError(t, err)
	assert.Equal(t, uint64(119_060_324), nodes)
}

func TestStats(t *testing.T) {
	for _, c := range []struct {
		rules movegen.Rules
		fen   string
		depth int
		want  Stats
	}{
		// The published figures for Kiwipete.
		{movegen.Chess(), "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 3,
			Stats{Captures: 17102, EnPassant: 45, Castlings: 3162, Checks: 993, Wins: 1}},
		{movegen.Creation(), movegen.Creation().StartFEN(), 1, Stats{Creations: 80}},
		{movegen.ChessFree60(), movegen.ChessFree60().StartFEN(), 2, Stats{}},
		// The pawn crosses and may summon the queen on three squares; from b2 it checks.
		{movegen.ChessFree60(), "4k/P3p/5/5/K4[Q] w", 1, Stats{Summons: 3, Checks: 1}},
		// The king steps onto the goal, or a pawn drops on one of 39-2-2 squares.
		{movegen.Heaven(), "***1***/**1K1**/*1P3*/7/7/7/*5*/**3**/***1***[P] w", 1, Stats{Drops: 35, Wins: 1}},
	} {
		result, err := Divide(t.Context(), gameAt(t, c.rules, c.fen), c.depth, Options{Stats: true})
		require.NoError(t, err)
		assert.Equal(t, c.want, result.Stats, c.fen)
	}
}

func TestCancellingStopsADeepCount(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	options := Options{Threads: 2, Progress: func(int, int) { cancel() }}
	_, err := Count(ctx, movegen.NewGame(movegen.Creation()), MaxDepth, options)
	assert.ErrorIs(t, err, context.Canceled)
}

func TestProgressReachesTheEnd(t *testing.T) {
	var done, total int
	_, err := Count(t.Context(), movegen.NewGame(movegen.ChessFree60()), 5, Options{Progress: func(d, n int) { done, total = d, n }})
	require.NoError(t, err)
	assert.Equal(t, [2]int{441, 441}, [2]int{done, total})
}

func TestOverflowIsAnError(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	game := gameAt(t, movegen.Chess(), "8/8/8/8/8/k7/8/K7 w")
	for _, depth := range []int{26, 40} {
		_, err := Count(t.Context(), game, depth, Options{HashMiB: 16})
		assert.ErrorIs(t, err, errOverflow, depth)
	}
}

func TestArgumentsOutOfRange(t *testing.T) {
	for want, c := range map[string]struct {
		depth   int
		options Options
	}{
		"the depth is -1; expected 0 to 100":              {-1, Options{}},
		"the hash table: not enough memory":               {1, Options{HashMiB: maxHashMiB}},
		"the depth is 101":                                {101, Options{}},
		"the number of threads is -2; expected 0 to 1024": {1, Options{Threads: -2}},
		"the hash size in MiB is 1073741824":              {1, Options{HashMiB: 1 << 30}},
	} {
		_, err := Count(t.Context(), movegen.NewGame(movegen.Chess()), c.depth, c.options)
		assert.ErrorContains(t, err, want)
	}
}

func startWalker(tb testing.TB, rules movegen.Rules, depth int, options Options) *walker {
	tb.Helper()
	c, err := newCounter(rules, options)
	require.NoError(tb, err)
	w := c.newWalker(depth, new(atomic.Bool))
	w.frames[depth].position = *movegen.NewGame(rules).Position()
	return w
}

func TestWalkingAllocatesNothing(t *testing.T) {
	for _, rules := range allRules {
		for _, options := range []Options{{}, {NoBulk: true}, {Stats: true}, {HashMiB: 1}} {
			w := startWalker(t, rules, 3, options)
			// The runtime's own rare allocations are counted too. The mean of several runs rounds those away.
			assert.Zero(t, testing.AllocsPerRun(4, func() {
				if w.table != nil {
					clear(w.table.words)
				}
				w.walk(3)
			}), "%s with %+v", rules.Name(), options)
		}
	}
}

func BenchmarkPerft(b *testing.B) {
	for i, depth := range []int{5, 4, 7, 7, 5, 5} {
		b.Run(fmt.Sprint(allRules[i].Name(), "/depth-", depth), func(b *testing.B) {
			w := startWalker(b, allRules[i], depth, Options{})
			var leaves uint64
			for b.Loop() {
				leaves += w.walk(depth)[nodes]
			}
			b.ReportMetric(float64(leaves)/b.Elapsed().Seconds(), "leaves/s")
		})
	}
}
