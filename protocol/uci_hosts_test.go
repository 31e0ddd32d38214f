package protocol

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/testing/testenv"
	"conjure/movegen"
)

// lastInfo returns the last line with a score.
func lastInfo(t *testing.T, commands ...string) string {
	t.Helper()
	lines := runUCI(t, commands...)
	require.Empty(t, lines.with("info string error"))
	infos := lines.with("info depth")
	require.NotEmpty(t, infos)
	return infos[len(infos)-1]
}

func TestWDLFollowsTheScoreInThousandths(t *testing.T) {
	const show = "setoption name UCI_ShowWDL value true"
	assert.NotContains(t, lastInfo(t, "go depth 2"), "wdl")
	for fen, want := range map[string]string{
		"7k/8/6K1/8/8/8/8/R7 w": "mate 1 wdl 1000 0 0 nodes", "7k/R7/6K1/8/8/8/8/8 b": "mate -1 wdl 0 0 1000 nodes",
		"R6k/8/6K1/8/8/8/8/8 b": "mate 0 wdl 0 0 1000", "7k/5Q2/6K1/8/8/8/8/8 b": "cp 0 wdl 0 1000 0",
	} {
		assert.Contains(t, lastInfo(t, show, "position fen "+fen, "go depth 3"), want)
	}
	for _, rules := range movegen.Variants() {
		for game := range testenv.RandomGames(rules, 8) {
			_, text, _ := strings.Cut(lastInfo(t, show, "setoption name UCI_Variant value "+rules.Name(), "position fen "+game.FEN(), "go depth 2"), " score ")
			var unit string
			var score, wins, draws, losses int
			_, err := fmt.Sscanf(text, "%s %d wdl %d %d %d", &unit, &score, &wins, &draws, &losses)
			require.NoError(t, err, text)
			assert.Equal(t, 1000, wins+draws+losses, text)
			assert.True(t, min(wins, draws, losses) >= 0 && score*(wins-losses) >= 0, text)
		}
	}
}

func TestWDLGivesNoChanceToAResultThatTheRulesExclude(t *testing.T) {
	const show, drawn = "setoption name UCI_ShowWDL value true", " wdl 0 1000 0 "
	for position, want := range map[string]string{
		"fen 7k/8/8/8/8/8/8/K7 w":                                drawn,
		"fen 7k/8/8/8/8/8/8/KB6 b":                               drawn,
		"fen 7k/8/8/8/8/8/P7/KQ6 w - - 100 90":                   drawn,
		"fen 7k/8/8/8/8/8/8/KQ6 w - - 97 90":                     drawn,
		"fen 7k/6Q1/8/8/8/8/8/K7 b":                              drawn,
		"startpos moves g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8": drawn,
		"fen 8/8/4k3/8/8/4P3/4K3/8 w":                            drawn,
		"fen 8/8/4k3/4P3/4P3/4P3/4K3/8 w":                        ` wdl [1-9]\d* \d+ 0 `,
		"fen 8/4k3/8/4P3/4P3/4P3/4K3/8 b":                        ` wdl 0 \d+ [1-9]\d* `,
		"startpos":                                               ` wdl [1-9]\d* \d+ [1-9]\d* `,
	} {
		assert.Regexp(t, want, lastInfo(t, show, "position "+position, "go depth 6"), position)
	}
}

func TestContemptIsTheMoversAndYieldsToAnalysis(t *testing.T) {
	for settings, want := range map[string]int{
		"": -40, "UCI_AnalyseMode value true": 0, "UCI_Opponent value GM 3600 computer Deep Thought": -40,
	} {
		commands := []string{"setoption name Contempt value 40"}
		if settings != "" {
			commands = append(commands, "setoption name "+settings)
		}
		for _, side := range []string{"w", "b"} { // in one session, so that the table holds the other side's scores
			commands = append(commands, "position fen 7k/7r/8/8/8/8/R7/K7 "+side+" - - 96 90", "go depth 6")
			assert.Contains(t, lastInfo(t, commands...), fmt.Sprintf("score cp %d ", want), settings)
		}
	}
}

func TestContemptYieldsToAnOpponentWithAHigherRating(t *testing.T) {
	for opponent, want := range map[string]int{"GM 2600 human A Value Name": 0, "none 1200 human Ann": -40, "none none computer Shredder": -40} {
		assert.Contains(t, lastInfo(t, "setoption name Contempt value 40", "setoption name UCI_LimitStrength value true",
			"setoption name UCI_Elo value 2000", "setoption name UCI_Opponent value "+opponent,
			"position fen 7k/7r/8/8/8/8/R7/K7 w - - 99 90", "go depth 4"), fmt.Sprintf("score cp %d ", want), opponent)
	}
}

func TestARatingLimitsThePlayOnlyWhenItIsSwitchedOn(t *testing.T) {
	const weakest, limit = "setoption name UCI_Elo value 1000", "setoption name UCI_LimitStrength value true"
	assert.Contains(t, lastInfo(t, weakest, "go depth 8"), "info depth 8 ")
	assert.Regexp(t, "^info depth [1-4] ", lastInfo(t, weakest, limit, "go depth 8"))
	assert.Regexp(t, "^info depth [5-8] ", lastInfo(t, "setoption name Skill Level value 0", "setoption name UCI_Elo value 2000", limit, "go depth 8"))
	assert.Contains(t, lastInfo(t, weakest, limit, "setoption name UCI_AnalyseMode value true", "go depth 8"), "info depth 8 ")
}

func TestALongSearchNamesTheMoveInHand(t *testing.T) {
	// On a busy machine even the shortest search may last the second after which moves are named.
	silent := false
	for tries := 0; !silent && tries < 10; tries++ {
		silent = len(runUCI(t, "go depth 1").with("info currmove")) == 0
	}
	assert.True(t, silent, "a short search names no move")
	c := startUCI(t)
	c.send("go infinite searchmoves e2e4 d2d4")
	lines := c.until("info currmove")
	assert.Regexp(t, `^info currmove (e2e4|d2d4) currmovenumber [12]$`, lines[len(lines)-1])
}

func TestFlipSwapsTheSidesInEveryGame(t *testing.T) {
	fens := func(rules movegen.Rules, fen string) transcript {
		return runUCI(t, "setoption name UCI_Variant value "+rules.Name(), "position fen "+fen, "flip", "d", "flip", "d").with("Fen: ")
	}
	assert.Equal(t, "Fen: 4k2r/8/8/8/3Pp3/8/8/R3K3 b Qk d3 0 9", fens(movegen.Chess(), "r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 0 9")[0])
	assert.Equal(t, "Fen: 2k2/1p~3/5/4P/4K[qrnpp] b - - 3 9 0/1 Rb", fens(movegen.ChessFree60(), "4k/4p/5/1P~3/2K2[QRNPP] w - - 3 9 1/0 Br")[0])
	for _, rules := range movegen.Variants() {
		for game := range testenv.RandomGames(rules, 30) {
			both := fens(rules, game.FEN())
			flipped, err := movegen.NewGameFromFEN(rules, strings.TrimPrefix(both[0], "Fen: "))
			require.NoError(t, err)
			assert.Len(t, flipped.LegalMoves(), len(game.LegalMoves()), game.FEN())
			assert.Equal(t, "Fen: "+game.FEN(), both[1])
		}
	}
}
