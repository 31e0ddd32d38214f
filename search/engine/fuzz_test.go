package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/movegen"
	"conjure/search"
	"conjure/search/engine"
)

// oddFENs are positions that no ordinary game reaches, by variant.
var oddFENs = map[string][]string{
	"chess": {
		"k7/pp6/8/8/8/8/QQQQQQQQ/QQQQQQQK b",
		"7k/5Q2/8/8/8/8/8/K7 b",
		"7k/8/6K1/8/8/8/8/R7 w - - 999999999 999999999",
		"qqqqqqqk/qqqqqqqq/8/8/8/8/QQQQQQQQ/KQQQQQQQ w",
	},
	"creation": {
		"4n1NK/4PpPP/5P1P/8/8/8/8/8[4k3/8/8/8] w",
		"4k3/8/8/8/8/8/r7/r7[8/8/PPPPPPPP/3QK3] w",
		"8/8/8/8/8/8/8/8[4k3/8/8/4K3] b",
		"r6R/8/K7/8/8/8/8/6k1[r7/8/8/8] w",
	},
	"chessfree60":     {"4k/5/5/5/K4[] w", "5/5/5/5/K3R[kqrbnpppp] b", "5/P3k/4p/5/2K2[q] w - - 5 9 0/0 RBb"},
	"chessfree60-6x6": {"6/4K1/2QQ2/k5/4QQ/6[QRPP] w - - 0 1 2/0 -"},
	"heaven":          {"***1***/**3**/*5*/7/7/7/*5*/**3**/***1***", "***R***/**3**/*5*/7/7/7/*5*/**3**/***1***[p] b"},
	"heaven-b":        {"***1***/**3**/*5*/7/7/7/*5*/**3**/***1***[KRRBBNPkrbnnpp]"},
}

// FuzzSearch checks that any FEN which is accepted can be evaluated and searched.
func FuzzSearch(f *testing.F) {
	variants := engine.Variants()
	for i, v := range variants {
		for _, fen := range append(oddFENs[v.Name()], v.Rules().StartFEN()) {
			_, err := movegen.ParseFEN(v.Rules(), fen)
			require.NoError(f, err, fen)
			f.Add(uint8(i), fen)
		}
	}
	e := engine.New()
	require.NoError(f, e.SetOption("Hash", "1"))
	f.Fuzz(func(t *testing.T, variant uint8, fen string) {
		game, err := movegen.NewGameFromFEN(variants[int(variant)%len(variants)].Rules(), fen)
		if err != nil {
			return
		}
		e.NewGame()
		e.SetGame(game)
		score, _ := e.Evaluate()
		_, mate := score.Mate()
		require.False(t, mate, "a static score of %d passes for a mate", score)

		playable := len(game.LegalMoves()) > 0
		// The node limit is for boards full of queens, which the fuzzer would take for a hang.
		result := e.Search(t.Context(), search.Limits{Depth: 3, Nodes: 100_000}, func(info search.Info) {
			if playable {
				requireSoundLine(t, game, info)
			}
		})
		if playable {
			require.NoError(t, game.Play(result.Best))
		} else {
			require.Equal(t, board.NoMove, result.Best)
		}
	})
}
