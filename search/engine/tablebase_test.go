package engine_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/eval"
	"conjure/internal/testing/testenv"
	"conjure/movegen"
	"conjure/search"
	"conjure/search/engine"
	"conjure/search/syzygy"
)

// winByCapture has five men. Taking the knight leaves a long win with bishop and knight.
const winByCapture = "8/8/8/4k3/8/8/n7/KBN5 w"

func engineWithTables(t *testing.T, variant, fen string, options ...string) *engine.Engine {
	t.Helper()
	e := engineAt(t, variant, fen)
	require.NoError(t, e.SetOption("SyzygyPath", testenv.Syzygy(t)))
	require.NoError(t, e.SetOption("SyzygyProbeLimit", "4"))
	for option := range slices.Chunk(options, 2) {
		require.NoError(t, e.SetOption(option[0], option[1]))
	}
	return e
}

func TestATablesWinIsNoMate(t *testing.T) {
	for _, variant := range []string{"chess", "creation"} {
		e := engineWithTables(t, variant, winByCapture, "Threads", "2")
		result := e.Search(t.Context(), search.Limits{Depth: 8}, nil)
		requireSoundLine(t, e.Game(), result.Info)
		assert.Equal(t, eval.TableWinIn(1), result.Score, variant)
		assert.Positive(t, result.TableHits)
		_, isMate := result.Score.Mate()
		assert.True(t, result.Score.IsWin() && !isMate)
	}
}

func TestAMateOutranksTheTables(t *testing.T) {
	for _, fen := range []string{"6k1/8/8/6K1/8/8/8/R7 w", "7k/8/5K2/8/8/8/n7/RR6 w"} {
		e := engineWithTables(t, "chess", fen)
		result := e.Search(t.Context(), search.Limits{Depth: 12}, nil)
		requireSoundLine(t, e.Game(), result.Info)
		moves, _ := result.Score.Mate()
		assert.Positive(t, moves, fen)
	}
}

func TestOptionsLimitTheProbes(t *testing.T) {
	hits := func(options ...string) uint64 {
		return engineWithTables(t, "chess", winByCapture, options...).Search(t.Context(), search.Limits{Depth: 6}, nil).TableHits
	}
	assert.Positive(t, hits())
	assert.Zero(t, hits("SyzygyProbeLimit", "0"))
	assert.Zero(t, hits("SyzygyPath", "<empty>"))
	assert.Zero(t, hits("Skill Level", "10"))
	exchange := engineWithTables(t, "chess", "4k3/4r3/8/8/8/8/4R2P/4K3 w", "SyzygyProbeDepth", "100")
	assert.Positive(t, exchange.Search(t.Context(), search.Limits{Depth: 6}, nil).TableHits, "smaller endings are probed at any depth")
	assert.Zero(t, engineWithTables(t, "chess", winByCapture, "SyzygyProbeDepth", "100").Search(t.Context(), search.Limits{Depth: 2}, nil).TableHits)
}

func TestTheFiftyMoveRuleCanBeSetAside(t *testing.T) {
	const late = "8/8/8/4k3/8/8/8/KBN5 w - - 60 90"
	for rule, want := range map[string]eval.Score{"true": 1, "false": eval.TableWinIn(0)} {
		result := engineWithTables(t, "chess", late, "Syzygy50MoveRule", rule).Search(t.Context(), search.Limits{Depth: 4}, nil)
		assert.Equal(t, want, result.Score, rule)
		assert.True(t, result.FromTables)
	}
}

func TestSeveralLinesFollowTheTables(t *testing.T) {
	e := engineWithTables(t, "chess", "8/8/4k3/8/8/4K3/4P3/8 w", "MultiPV", "20")
	var lines []search.Info
	e.Search(t.Context(), search.Limits{Depth: 3}, func(info search.Info) { lines = append(lines[:info.Line-1], info) })
	require.Len(t, lines, len(e.Game().LegalMoves()))
	for i, line := range lines {
		reachesKeySquare := slices.Contains([]string{"e3d4", "e3e4", "e3f4"}, movegen.FormatMove(movegen.Chess(), line.PV[0]))
		assert.Equal(t, i < 3, reachesKeySquare)
		assert.Equal(t, map[bool]eval.Score{true: eval.TableWinIn(0)}[reachesKeySquare], line.Score)
	}
}

func TestWithTablesOnePlyIsEnoughToWin(t *testing.T) {
	for _, fen := range []string{"8/8/8/4k3/8/8/8/KBN5 w", "3k4/8/8/3r4/1Q6/8/2K5/8 w"} {
		e := engineWithTables(t, "chess", fen)
		for game, prober := e.Game(), e.Tables().NewProber(); !game.Result().Over(); {
			require.NoError(t, game.Play(e.Search(t.Context(), search.Limits{Depth: 1}, nil).Best))
			if !game.Result().Over() {
				require.NoError(t, game.Play(stubbornMove(prober, game)))
			}
		}
		assert.Equal(t, "1-0 (checkmate)", e.Game().Result().String(), fen)
	}
}

func TestTablesAreNotAskedAboutOtherRules(t *testing.T) {
	rules, err := movegen.Lookup("strict:chess; stalemate = loss")
	require.NoError(t, err)
	require.False(t, syzygy.Applies(rules))
	game, err := movegen.NewGameFromFEN(rules, winByCapture)
	require.NoError(t, err)
	e := engineWithTables(t, "chess", "")
	e.SetGame(game)
	assert.Zero(t, e.Search(t.Context(), search.Limits{Depth: 6}, nil).TableHits)
}

func TestAMissingFolderOfTablesIsRefused(t *testing.T) {
	e, missing := engine.New(), filepath.Join(t.TempDir(), "missing")
	require.ErrorContains(t, e.SetOption("SyzygyPath", missing), missing)
	assert.Equal(t, "<empty>", e.Option("SyzygyPath"))
	assert.NotEmpty(t, e.Search(t.Context(), search.Limits{Depth: 1}, nil).PV)
}
