package engine_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/eval"
	"conjure/internal/testing/testenv"
	"conjure/movegen"
	"conjure/search"
	"conjure/search/engine"
	"conjure/search/syzygy"
)

var (
	endingSamples = flag.Int("endings", 2, "positions of each small ending to search")
	endingGames   = flag.Int("ending-games", 1, "games of each hard ending to play against perfect defence")
)

func openTables(t *testing.T) *syzygy.Tables {
	t.Helper()
	tables, err := syzygy.Open(testenv.Syzygy(t))
	require.NoError(t, err)
	return tables
}

func TestTextbookEndingsNeedNoTables(t *testing.T) {
	for _, variant := range []string{"chess", "creation"} {
		for _, fen := range []string{"7k/8/8/7P/8/3B4/4K3/8 w", "8/8/4k3/8/8/2N1N3/4K3/8 w", "7k/8/7P/7P/7P/3B4/4K3/8 w"} {
			assert.InDelta(t, 0, int(engineAt(t, variant, fen).Search(t.Context(), search.Limits{Nodes: 30_000}, nil).Score), 10, fen)
		}
		result := engineAt(t, variant, "4k3/8/4b3/8/1p6/P7/8/K7 b").Search(t.Context(), search.Limits{Nodes: 30_000}, nil)
		assert.Equal(t, "b4b3", movegen.FormatMove(movegen.Chess(), result.Best))
	}
}

func TestEndingsAreNotJudgedAsChessUnderOtherRules(t *testing.T) {
	rules, err := movegen.Derive("strict", movegen.Chess(), map[string]string{"stalemate": "loss"})
	require.NoError(t, err)
	judge := func(rules movegen.Rules, fen, useNetwork string) eval.Score {
		game, err := movegen.NewGameFromFEN(rules, fen)
		require.NoError(t, err)
		e := engine.New()
		require.NoError(t, e.SetOption("Use NNUE", useNetwork))
		e.SetGame(game)
		score, _ := e.Evaluate()
		return score
	}
	const wrongBishop, rookUp = "7k/8/8/7P/8/3B4/4K3/8 w", "7k/8/8/8/8/3R4/4K3/8 w"
	assert.Positive(t, judge(rules, wrongBishop, "false"), "stalemate wins")
	assert.Zero(t, judge(movegen.Chess(), wrongBishop, "false"))
	// The network may have learnt that draw from chess, but it calls no win certain.
	assert.Less(t, judge(rules, rookUp, "true"), eval.KnownWin)
	assert.GreaterOrEqual(t, judge(movegen.Chess(), rookUp, "true"), eval.KnownWin)
}

func TestSmallEndingsAreJudgedAndPlayedRightly(t *testing.T) {
	prober, random, e := openTables(t).NewProber(), rand.New(rand.NewPCG(1, 1)), engine.New()
	require.NoError(t, e.SetOption("Hash", "2"))
	var draws, misjudged, wins, thrown int
	for _, name := range testenv.TableNames(t) {
		for i := 0; i < *endingSamples && len(name) <= len("KRvKN"); i++ {
			game := movegen.NewGameAt(movegen.Chess(), testenv.RandomEnding(movegen.Chess(), name, random))
			outcome, _ := prober.WDL(game.Position())
			if outcome < syzygy.Draw || game.Result().Over() {
				continue
			}
			e.NewGame()
			e.SetGame(game)
			result := e.Search(t.Context(), search.Limits{Nodes: 30_000}, nil)
			verdicts, _ := prober.Judge(game, []board.Move{result.Best}, true)
			if outcome == syzygy.Draw {
				if draws++; !assert.Less(t, max(result.Score, -result.Score), eval.Score(100), game.FEN()) {
					misjudged++
				}
			} else if wins++; !assert.Equal(t, syzygy.Win, verdicts[0].Outcome, game.FEN()) {
				thrown++
			}
		}
	}
	t.Logf("%d of %d draws score a pawn or more, and %d of %d wins are thrown away", misjudged, draws, thrown, wins)
}

// stubbornMove returns the move that puts off the next capture, or mate, the longest.
func stubbornMove(prober *syzygy.Prober, game *movegen.Game) board.Move {
	distance := func(m board.Move) int {
		next := game.Position()
		game.Rules().Play(next, next, m)
		if plies, _ := prober.DTZ(next); plies > 0 {
			return plies
		}
		return 1000
	}
	return slices.MaxFunc(game.LegalMoves(), func(a, b board.Move) int { return distance(a) - distance(b) })
}

func TestHardEndingsAreWonAgainstPerfectDefence(t *testing.T) {
	prober := openTables(t).NewProber()
	for name, percent := range map[string]int{"KBNvK": 98, "KBBvK": 98, "KQvKR": 80} {
		t.Run(name, func(t *testing.T) {
			random, e, won := rand.New(rand.NewPCG(2, 2)), engine.New(), 0
			for played := 0; played < *endingGames; {
				game := movegen.NewGameAt(movegen.Chess(), testenv.RandomEnding(movegen.Chess(), name, random))
				// A start must not be won by a short combination.
				if plies, _ := prober.DTZ(game.Position()); plies < 15 {
					continue
				}
				e.NewGame()
				for e.SetGame(game); !game.Result().Over(); {
					require.NoError(t, game.Play(e.Search(t.Context(), search.Limits{Nodes: 150_000}, nil).Best))
					if !game.Result().Over() {
						require.NoError(t, game.Play(stubbornMove(prober, game)))
					}
				}
				if played++; game.Result().Reason() == movegen.Checkmate {
					won++
				} else {
					t.Log(game.Result(), "from", movegen.FormatFEN(game.Rules(), game.Start()))
				}
			}
			t.Logf("won %d of %d", won, *endingGames)
			assert.GreaterOrEqual(t, won, *endingGames*percent/100)
		})
	}
}
