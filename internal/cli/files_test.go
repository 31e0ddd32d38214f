package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/base/durable"
	"conjure/internal/lab/match"
	"conjure/internal/testing/testenv"
)

// workspace makes an empty folder the current one, and returns a runner for
// command lines in which SELF stands for the executable.
func workspace(t *testing.T, files map[string]string) func(line string) transcript {
	t.Helper()
	self := testenv.Conjure(t)
	t.Chdir(t.TempDir())
	for name, text := range files {
		require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	}
	return func(line string) transcript { return invoke("", arguments(line, self)...) }
}

func arguments(line, self string) []string {
	words := strings.Fields(line)
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, "SELF", "cmd='"+self+"'")
	}
	return words
}

func (got transcript) is(t *testing.T, status int, out, complaints string) {
	t.Helper()
	assert.Equal(t, status, got.status, got.err)
	assert.Regexp(t, out, got.out)
	assert.Regexp(t, complaints, got.err)
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

const mateInOne = "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8; D1 15\n"

func TestEveryCommandReportsAFailedWrite(t *testing.T) {
	self := testenv.Conjure(t)
	workspace(t, map[string]string{"s.epd": mateInOne})
	for _, line := range []string{
		"--version", "--help", "perft --help", "uci", "perft 1", "perft --suite s.epd", "bench --depth 1", "openings --count 500000", "play --no-browser",
		"suite --engine SELF --depth 1 s.epd", "match --each SELF --games 1 --depth 1 --json log", "rate log", "rate --json log",
		"selfplay --variant heaven --games 40 --depth 1 data", "salvage data copy", "train --hidden 64 --output net data",
	} {
		var complaints strings.Builder
		assert.Equal(t, exitFailure, Run(arguments(line, self), strings.NewReader("uci\n"), fullDisk{}, &complaints), line)
		assert.Equal(t, 1, strings.Count(complaints.String(), syscall.ENOSPC.Error()), "%s: %s", line, &complaints)
	}
	litter, err := filepath.Glob("*.conjure-*")
	require.NoError(t, err)
	assert.Empty(t, litter)
}

func TestDamagedDataIsNamedKeptAndSalvaged(t *testing.T) {
	conjure := workspace(t, nil)
	const play = "selfplay --variant heaven --depth 1 --threads 1 --games 40 --resume "
	conjure(play+"data").is(t, exitSuccess, "from 40 games", "^$")
	whole, err := os.ReadFile("data")
	require.NoError(t, err)

	require.NoError(t, os.WriteFile("data", append(whole, make([]byte, 999)...), 0o600))
	conjure("train --hidden 64 --epochs 1 --output a data").is(t, exitSuccess, "wrote", "torn tail from byte")
	conjure(play+"data").is(t, exitSuccess, "from 40 games", "all zeros")

	whole[len(whole)/2] ^= 0xFF
	require.NoError(t, os.WriteFile("data", whole, 0o600))
	for _, line := range []string{play + "data", "train --output b data"} {
		conjure(line).is(t, exitFailure, "^$", `data is damaged from byte \d+ .*; --skip-bad.*conjure salvage`)
	}
	conjure("train --hidden 64 --epochs 1 --skip-bad --output b data").is(t, exitSuccess, "wrote", "Skipped: .*from byte")
	conjure("salvage data good").is(t, exitSuccess, "holds 39 games", "Skipped")
	conjure("salvage data good").is(t, exitFailure, "^$", "good exists")
	conjure(play+"good").is(t, exitSuccess, "from 40 games", "^$")
	after, err := os.ReadFile("data")
	require.NoError(t, err)
	assert.Equal(t, whole, after)

	require.NoError(t, os.WriteFile("headless", whole[20:], 0o600))
	conjure("salvage headless rest").is(t, exitFailure, "^$", "--variant")
	conjure("salvage --variant heaven headless rest").is(t, exitSuccess, "holds 39 games", "from byte 0 ")
}

func TestASecondWriterStops(t *testing.T) {
	conjure := workspace(t, nil)
	journal, err := durable.OpenJournal("busy")
	require.NoError(t, err)
	defer journal.Close()
	claim, err := durable.Claim("net")
	require.NoError(t, err)
	defer func() { assert.NoError(t, claim.Release()) }()
	for _, line := range []string{"selfplay --resume busy", "match --each SELF --resume --pgn busy", "train --output net busy"} {
		conjure(line).is(t, exitFailure, "^$", "in use by another run")
	}
}

func TestSkipBadNamesEachRecordAndGoesOn(t *testing.T) {
	const game = `{"white":"a","black":"b","result":"1-0"}` + "\n"
	conjure := workspace(t, map[string]string{
		"s.epd": mateInOne + "oops\n8/8 w - - bm e4; D1 1\n" + mateInOne,
		"b.pgn": "1. e4 e5 2. --\n1. e5\n1. f3 e5 2. g4 Qh4#\n1. d4",
		"log":   game + "{oops}\n{}\n" + game,
	})
	for line, out := range map[string]string{
		"suite --engine SELF --depth 1 s.epd":                    "Solved 2/2",
		"perft --suite s.epd":                                    "2 passed, 0 failed",
		"match --each SELF --depth 1 --games 1 --openings s.epd": "total +1",
		"match --each SELF --depth 1 --games 1 --openings b.pgn": "total +1",
		"rate log": "total +2",
	} {
		assert.Equal(t, exitFailure, conjure(line).status, line)
		conjure(line+" --skip-bad").is(t, exitSuccess, out, `Skipped: .*line 2.*\nSkipped: .*line 3`)
	}
}

func TestAnotherProgramsGamesCountOnce(t *testing.T) {
	game := func(white, black, result, moves string) string {
		return "[Round \"1\"]\n[White \"" + white + "\"]\n[Black \"" + black + "\"]\n[Result \"" + result + "\"]\n\n" + moves + " " + result + "\n\n"
	}
	conjure := workspace(t, map[string]string{"theirs.txt": game("a", "b", "1-0", "1. e4") + game("a", "b", "1-0", "1. d4") +
		game("b", "a", "1-0", "1. c4") + game("a", "b", "*", "1. g3") + game("a", "b", "0-0", "") + game("?", "?", "0-1", "1. b3")})
	got := conjure("rate --json theirs.txt theirs.txt")
	got.is(t, exitSuccess, "", `unfinished games \(\*\), skipped: 1\n.*both players, skipped: 1\n.*double forfeits \(0-0\), skipped: 1\n(?s:.*)left out: 3`)
	var report match.Report
	require.NoError(t, json.Unmarshal([]byte(got.out), &report))
	assert.Equal(t, match.Score{Games: 3, Wins: 2, Losses: 1}, report.Duels[0].Score)
	assert.InDelta(t, 120.4, float64(report.Duels[0].Elo.Value), 0.1, "all three are rated")
}

func TestMatchFlags(t *testing.T) {
	network, err := os.ReadFile("../../eval/networks/chess.nnue")
	require.NoError(t, err)
	other, err := os.ReadFile("../../eval/networks/creation.nnue")
	require.NoError(t, err)
	conjure := workspace(t, map[string]string{"s.epd": mateInOne, "net": string(network)})
	const line = "match --each SELF --each option.Hash=2 --each depth=1 --engine option.Hash=3 --engine option.EvalFile=net " +
		"--openings s.epd --json log --resume"
	conjure(line+" --sprt 0,5 --sprt-model normalized").is(t, exitSuccess, `Distinct games: 2 of 102(?s:.*)for nElo 0 against 5: undecided`,
		`depth=1 option.Hash=3; \S+ depth=1 option.Hash=2 option.EvalFile(?s:.*)only repeat`)
	require.NoError(t, os.WriteFile("net", other, 0o600))
	conjure(line).is(t, exitFailure, "^$", `there: .*EvalFile holds network \w+\n  here:  .*holds network`)

	conjure("match --openings s.epd --opening-plies 2").is(t, exitUsage, "^$", "EPD book, which has positions")
	conjure("match --each name=x").is(t, exitUsage, "^$", "--each cannot give a name")
	conjure("match --depth 4294967297").is(t, exitUsage, "^$", "--depth")
	conjure("rate --sprt 0,200 --sprt-model normalized log").is(t, exitUsage, "^$", "within ±100")
}

func TestOpeningsBranchFromAPosition(t *testing.T) {
	assert.Equal(t, invoke("", "openings", "--count=3"), invoke("", "openings", "--count=3", "--fen=startpos"))
	invoke("", "openings", "--count=5", "--plies=2", "--fen=r3k3/8/8/8/8/8/8/4K2R b - - 0 40 (level)").
		is(t, exitSuccess, `^(.* b - - \d 41\n|.* 4[2-9]\n){5}$`, "^$")
	invoke("", "openings", "--count=99", "--fen=k7/8/8/p1p1p1p1/P1P1P1P1/8/8/K7 w").is(t, exitFailure, "p1p1", `finds only \d+ of the 99`)
	invoke("", "openings", "--moves=f2f3 e7e5 g2g4 d8h4").is(t, exitFailure, "^$", "already 0-1")
}
