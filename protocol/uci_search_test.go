package protocol

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/testing/testenv"
	"conjure/movegen"
	"conjure/search/engine"
)

func TestUCIPlaysAWholeGameOfEveryVariant(t *testing.T) {
	for _, variant := range engine.Variants() {
		t.Run(variant.Name(), func(t *testing.T) {
			const mostPlies = 2000
			c, game := startUCI(t), movegen.NewGame(variant.Rules())
			c.send("uci", chooseVariant(variant.Name()), "ucinewgame", "isready")
			c.until("readyok")
			position := "position startpos moves"
			for !game.Result().Over() {
				require.Less(t, game.Ply(), mostPlies, position)
				c.send(position, "go nodes 2000")
				move := checkSearch(t, game, c.until("bestmove"))
				require.NoError(t, game.PlayText(move))
				position += " " + move
			}
			c.send(position, "d")
			assert.Equal(t, "Result: "+game.Result().String(), c.until("Result:").last("Result:"))
			t.Log(game.Result(), "after", game.Ply(), "plies")
		})
	}
}

func TestUCIMovesInTime(t *testing.T) {
	// A limit read as absent would leave the search running past the client's patience.
	for _, limits := range []string{
		"wtime 0 btime 0", "wtime -500 btime -500", "wtime -99999999999999999999", "wtime 100", "btime 100",
		"nodes 1", "nodes 0", "movetime 1", "movetime 0", "movetime -1", "depth 0", "MOVETIME 10.5",
		"binc 5 btime 600000000 movestogo 0 winc 5 wtime 100", "winc 100", "movestogo 5",
		"wtime 80 btime 80 winc 600000000 binc 600000000", "wtime 80 btime 80 movestogo 1",
	} {
		c := startUCI(t)
		c.send("go " + limits)
		answer := c.until("bestmove")
		assert.Empty(t, answer.errors(), limits)
		checkSearch(t, chessStart(), answer)
	}
}

func TestUCIObeysLimitsTogether(t *testing.T) {
	last := func(limits string) string { return runUCI(t, "go "+limits).last("info depth") }
	assert.Equal(t, 3, numberAfter(t, last("depth 3 nodes 99999999 movetime 600000"), "depth"))
	assert.InDelta(t, 5000, numberAfter(t, last("depth 99 nodes 5000 wtime 600000000"), "nodes"), 100)
	assert.LessOrEqual(t, numberAfter(t, last("mate 9 depth 2"), "depth"), 2)

	answer := runUCI(t, "position fen 7k/8/8/8/8/8/R7/1R2K3", "go mate 3")
	assert.Contains(t, answer.last("info depth"), "score mate 2 ")
	answer = runUCI(t, "position fen 7k/8/8/8/8/8/R7/1R2K3", "go searchmoves a2a7 e1e2 mate 2 depth 9")
	assert.Contains(t, answer.last("info depth"), "score mate 2 ")
	assert.Contains(t, answer.last("bestmove"), "bestmove a2a7")
}

func TestUCISearchesOnlyTheMovesNamed(t *testing.T) {
	answer := runUCI(t, "setoption name MultiPV value 5", "go searchmoves A2A3 e2e5 h2h4 a2a3 depth 4")
	assert.Contains(t, []string{"a2a3", "h2h4"}, checkSearch(t, chessStart(), answer))
	assert.Equal(t, 2, numberAfter(t, answer.last("info depth"), "multipv"))
	require.Len(t, answer.errors(), 1)
	assert.Contains(t, answer.errors()[0], "searchmoves: move 2, e2e5: ")

	answer = runUCI(t, "go depth 2 searchmoves"+strings.Repeat(" e2e5", 20_000))
	assert.Len(t, answer.errors(), 21, "twenty faults, and a line for the rest")
	checkSearch(t, chessStart(), answer)
}

func TestUCIReportsSeveralLines(t *testing.T) {
	for _, variant := range engine.Variants() {
		t.Run(variant.Name(), func(t *testing.T) {
			for _, limit := range []string{"depth 4", "nodes 3000", "nodes 1"} {
				answer := runUCI(t, chooseVariant(variant.Name()), "setoption name MultiPV value 3", "go "+limit)
				checkSearch(t, movegen.NewGame(variant.Rules()), answer)
				if limit != "nodes 1" {
					assert.Equal(t, 3, numberAfter(t, answer.last("info depth"), "multipv"), limit)
				}
			}
		})
	}
}

func TestUCIAnswersWhereThereIsNoChoice(t *testing.T) {
	answer := func(variant, fen string) transcript {
		return runUCI(t, chooseVariant(variant), "position fen "+fen, "go depth 3")[1:]
	}
	mated := transcript{"info depth 0 score mate 0", "bestmove (none)"}
	assert.Equal(t, mated, answer("chess", "R5k1/5ppp/8/8/8/8/8/4K3 b"))
	assert.Equal(t, mated, answer("heaven", "***N***/**3**/*5*/7/7/7/*5*/**3**/***K*** b"))
	assert.Equal(t, mated, answer("chessfree60", "4k/4p/5/5/2K2 w"))
	assert.Equal(t, transcript{"info depth 0 score cp 0", "bestmove (none)"}, answer("chess", "7k/5Q2/8/8/8/8/8/K7 b"))
	assert.Equal(t, "0000", checkSearch(t, gameFrom(t, movegen.Heaven(), passFEN), answer("heaven", passFEN)))
	for _, drawn := range []string{kingsAndRook + " w - - 100 90", "4k3/8/8/8/8/8/8/4K3 w"} {
		assert.NotEqual(t, "(none)", checkSearch(t, gameFrom(t, movegen.Chess(), drawn), answer("chess", drawn)))
	}
}

func TestUCIScoresForTheMover(t *testing.T) {
	score := func(fen string) string { return runUCI(t, "position fen "+fen, "go depth 5").last("info depth") }
	assert.Positive(t, numberAfter(t, score("r3k3/8/8/8/8/8/8/4K3 b"), "cp"))
	assert.Negative(t, numberAfter(t, score("r3k3/8/8/8/8/8/8/4K3 w"), "cp"))
	assert.Equal(t, -1, numberAfter(t, score("7k/R7/8/8/8/8/8/1R2K3 b"), "mate"))
}

func TestUCIReportsEveryKindOfWinAsMate(t *testing.T) {
	for _, test := range []struct {
		rules  movegen.Rules
		fen    string
		reason movegen.Reason
	}{
		{movegen.Chess(), mateInOneFEN, movegen.Checkmate},
		{movegen.Heaven(), "***k***/**3**/*5*/7/3P2R/7/*5*/**3**/***K***[] w", movegen.Goal},
		{movegen.ChessFree60(), "4k/1p3/5/5/KR3 w", movegen.Forfeit},
		{movegen.Creation(), "8/R7/8/8/8/8/8/1R2K3[4k3/8/8/8] w", movegen.NoKingSquare},
	} {
		game := gameFrom(t, test.rules, test.fen)
		answer := runUCI(t, chooseVariant(test.rules.Name()), "position fen "+test.fen, "go depth 4")
		assert.Contains(t, answer.last("info depth"), "score mate 1 ", test.reason)
		require.NoError(t, game.PlayText(checkSearch(t, game, answer)))
		assert.Equal(t, test.reason, game.Result().Reason())
	}
}

func TestUCISearchesCrowdedPositions(t *testing.T) {
	for _, test := range []struct {
		rules movegen.Rules
		fen   string
	}{
		{movegen.Heaven(), fullHandsFEN},
		{testenv.Game("heaven-b"), "***1***/**3**/*5*/7/7/7/*5*/**3**/***1***[KRBNPPPkrbnppp] w"},
		{movegen.Chess(), "3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/3Q4/1Q4pp/1K1BBNbk w"},
	} {
		game := gameFrom(t, test.rules, test.fen)
		require.Greater(t, len(game.LegalMoves()), 140, test.fen)
		answer := runUCI(t, chooseVariant(test.rules.Name()), "position fen "+game.FEN(), "go perft 1", "go movetime 100")
		assert.Equal(t, fmt.Sprint("Nodes searched: ", len(game.LegalMoves())), answer.last("Nodes"))
		checkSearch(t, game, answer)
	}
}

func TestUCIForgetsEarlierSearches(t *testing.T) {
	timing := regexp.MustCompile(` (nps|time) \d+`)
	for _, variant := range engine.Variants() {
		t.Run(variant.Name(), func(t *testing.T) {
			const probe = "go depth 5"
			outcome := func(commands ...string) string {
				answer := runUCI(t, append([]string{chooseVariant(variant.Name())}, commands...)...)
				return timing.ReplaceAllString(answer.last("info depth"), "")
			}
			fresh := outcome(probe)
			require.NotEqual(t, fresh, outcome(probe, probe), "nothing was learnt, so nothing is shown")
			for _, reset := range []string{"ucinewgame", chooseVariant(variant.Name()), "setoption name Clear Hash"} {
				assert.Equal(t, fresh, outcome(probe, reset, probe), reset)
			}
		})
	}
}
