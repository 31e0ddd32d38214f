package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/movegen"
)

func answerTo(args ...string) (out, complaints string) {
	var stdout, stderr strings.Builder
	Run(args, strings.NewReader(""), &stdout, &stderr)
	return stdout.String(), stderr.String()
}

func TestGenfensGivesAsManyDistinctOpeningsAsAreAsked(t *testing.T) {
	if testing.Short() {
		t.Skip("it searches for seconds on one thread")
	}
	book := filepath.Join(t.TempDir(), "my book.epd")
	require.NoError(t, os.WriteFile(book, []byte("4k3/pppp4/8/8/8/8/PPPP4/4K3 w - -\n4k3/4pppp/8/8/8/8/4PPPP/4K3 w - -\n"), 0o666))
	for command, rules := range map[string]movegen.Rules{
		"genfens 5 seed 18446744073709551615 book None ": movegen.Chess(), "genfens 5 seed 1 book " + book + " plies 3": movegen.Chess(),
		"genfens 5 seed 2 book None variant chessfree60 plies 30": movegen.ChessFree60(),
	} {
		out, complaints := answerTo(command, "quit")
		require.Empty(t, complaints)
		again, _ := answerTo(append(strings.Fields(command), "quit")...)
		assert.Equal(t, out, again)
		lines := slices.Compact(slices.Sorted(strings.Lines(out)))
		assert.Len(t, lines, 5)
		for _, line := range lines {
			fen, _ := strings.CutPrefix(line, "info string genfens ")
			_, err := movegen.ParseFEN(rules, fen)
			assert.NoError(t, err)
			assert.Len(t, strings.Fields(fen), 6)
			assert.Equal(t, strings.Contains(command, "my book"), strings.Count(strings.Fields(fen)[0], "p")+strings.Count(fen, "P") == 8 && rules == movegen.Chess())
		}
	}
	for command, want := range map[string]string{
		"genfens x seed 1": "the count must be", "genfens 1 seed": "the seed is missing", "genfens 1 sed 1": `"sed" is none of`,
	} {
		_, complaints := answerTo(command, "quit")
		assert.Contains(t, complaints, want)
	}
}

func TestUnderTheWorkersNameTheProgramIsItsMatchRunner(t *testing.T) {
	out, _ := answerTo(Arguments([]string{"./fastchess-ob", "--version"})...)
	assert.Regexp(t, `^\D*1\.8\.1`, out)
	_, complaints := answerTo(Arguments([]string{"conjure", "fastchess", "-recover", "-rounds", "0"})...)
	assert.Contains(t, complaints, `-rounds: "0" is not a number`)
	out, _ = answerTo("fastchess")
	assert.Contains(t, out, "-pgnout")
}

func TestTheTunablesAreOpenBenchsTable(t *testing.T) {
	out, _ := answerTo("tune", "--variant", "heaven", "--openbench", "--only", "AspirationWindow")
	assert.Regexp(t, `^AspirationWindow, int, \d+, 4, 200, 8, 0.002\n$`, out)
}

func TestRateFitsOddsFromTheMoversSide(t *testing.T) {
	log := filepath.Join(t.TempDir(), "games.pgn")
	const games = `[White "a"] [Black "b"] [FEN "4k3/8/8/8/8/8/R7/4K3 b"] 1... Kd8 {-5.00/9 0.1s} 2. Ra7 {+5.20/9 0.1s} Kc8 {-M9/9 0.1s} 1-0
		[White "b"] [Black "a"] 1. e4 {+0.10/9 0.1s} e5 {book} 1/2-1/2`
	require.NoError(t, os.WriteFile(log, []byte(games), 0o666))
	out, _ := answerTo("rate", "--odds", log)
	assert.Regexp(t, `0 to 24 +1 +0 1000 +0 +0 1000 +0\n300 to 599 +2 +1000 +0 +0 +1000 +0 +0\n`, out)
}

func FuzzGenfens(f *testing.F) {
	f.Add("3 seed 1 book my file.epd variant heaven quit")
	f.Fuzz(func(t *testing.T, text string) {
		if settings, err := (&genfensCommand{[]string{text}}).settings(); err == nil {
			assert.NotEmpty(t, settings["count"])
		}
	})
}
