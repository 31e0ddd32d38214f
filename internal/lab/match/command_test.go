package match

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/base/notice"
	"conjure/internal/testing/mockengine"
	"conjure/internal/testing/testenv"
	"conjure/search/engine"
)

// conjure runs the executable in the current directory, and returns its standard output.
func conjure(t *testing.T, args ...string) string {
	t.Helper()
	var complaints strings.Builder
	command := exec.Command(testenv.Conjure(t), args...)
	command.Stderr = &complaints
	out, err := command.Output()
	require.NoError(t, err, complaints.String())
	return string(out)
}

func mockFlag(b mockengine.Behaviour) string {
	path, _ := os.Executable()
	return fmt.Sprintf("--engine=cmd='%s' args='%s'", path, strings.Join(mockengine.Args(b), " "))
}

func readLog(t *testing.T, path string) []*Record {
	t.Helper()
	var torn strings.Builder
	records, err := ReadLog(path, notice.Sink{Out: &torn})
	require.NoError(t, err)
	require.Empty(t, torn.String())
	return records
}

func TestSelfPlayInEveryVariant(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, variant := range engine.Variants() {
		name := variant.Name()
		report := conjure(t, "match", "--variant", name, "--games=2", "--nodes=200", "--concurrency=2", "--json", name, "--pgn", name+".pgn")
		assert.Equal(t, report, conjure(t, "rate", name, name+".pgn"))
		records := readLog(t, name)
		require.Len(t, records, 2)
		assert.Equal(t, records, readLog(t, name+".pgn"))
		assert.Equal(t, records[0].FEN+"\n", conjure(t, "openings", "--variant", name, "--count=1"))
		for _, r := range records {
			g, err := r.PGN()
			require.NoError(t, err)
			if r.Reason != MoveLimit {
				assert.Equal(t, g.End().Game().Result().String(), fmt.Sprintf("%s (%s)", r.Result, r.Reason))
			}
		}
	}
}

func TestOpeningsOfNoPlies(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("book.pgn", []byte("1. a3 a6 *\n"), 0o600))
	for log, book := range map[string]string{"generated": "", "cut": "book.pgn"} {
		conjure(t, "match", "--games=2", "--depth=1", "--max-plies=1", "--opening-plies=0", "--openings="+book, "--json", log)
		for _, r := range readLog(t, log) {
			assert.Equal(t, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", r.FEN, log)
			assert.Len(t, r.Moves, 1, log)
		}
	}
}

func TestShardsAddUpToTheWholeMatch(t *testing.T) {
	t.Chdir(t.TempDir())
	args := []string{"match", mockFlag(mockengine.Sound), "--variant=heaven", "--games=10", "--depth=1", "--json"}
	whole := conjure(t, append(args, "whole")...)
	for _, part := range []string{"1", "2", "3"} {
		conjure(t, append(args, part, "--shard", part+"/3")...)
	}
	assert.Len(t, readLog(t, "3"), 2)
	assert.Equal(t, whole, conjure(t, "rate", "3", "1", "2"))
	assert.Equal(t, whole, conjure(t, "rate", "3", "1", "2", "whole"), "every game is the same")
}

func TestSequentialTestStopsTheMatchForGood(t *testing.T) {
	t.Chdir(t.TempDir())
	args := []string{"match", mockFlag(mockengine.Illegal), mockFlag(mockengine.Sound), "--sprt", "-1,200", "--json=log", "--resume"}
	report := conjure(t, args...)
	assert.Contains(t, report, "H0 accepted")
	assert.Equal(t, report, conjure(t, args...))
	assert.Len(t, readLog(t, "log"), 10)
}

func TestRefusalsComeBeforeTheFirstGame(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range [][]string{
		{"does not offer the variant creation", "--variant=creation", mockFlag(mockengine.Sound)},
		{`no option "Hush"`, "--engine=option.Hush=1"},
		{"refuses the option EvalFile", "--engine=option.EvalFile=missing.nnue"},
		{"cannot start ./missing", "--engine=./missing"},
		{"--nodes must be more than 0", "--nodes=0"},
		{"--games must be from 1", "--games=0"},
		{"not a time control", "--tc=1+"},
		{"not a rule", "--resign=500"},
		{"two purposes", "--log=./log"},
		{"compares two engines", "--sprt=0,5", "--engine=", "--engine=", "--engine="},
	} {
		out, err := exec.Command(testenv.Conjure(t), append([]string{"match", "--json=log"}, c[1:]...)...).CombinedOutput()
		assert.Error(t, err)
		assert.Contains(t, string(out), c[0])
		assert.NoFileExists(t, "log")
	}
}

func TestChessAgainstAPeerGivesStandardPGN(t *testing.T) {
	peer, extract := testenv.Program(t, "fairy-stockfish"), testenv.Program(t, "pgn-extract")
	path := filepath.Join(t.TempDir(), "games.pgn")
	conjure(t, "match", "--engine=cmd='"+peer+"'", "--games=4", "--depth=3", "--pgn", path)
	var ours []string
	for _, r := range readLog(t, path) {
		assert.Empty(t, r.Detail)
		g, err := r.PGN()
		require.NoError(t, err)
		for n := range g.MainLine() {
			ours = append(ours, n.SAN())
		}
	}
	theirs, err := exec.Command(extract, "-s", "-Wsan", "-C", "--notags", "--nomovenumbers", "--noresults", path).CombinedOutput()
	require.NoError(t, err)
	assert.Equal(t, strings.Fields(string(theirs)), ours)
}
