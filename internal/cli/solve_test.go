package cli

import (
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/search/proof/solve"
)

func solveHeaven(path string, flags ...string) transcript {
	const fen = "***k***/**p2**/*1bnpp*/7/7/7/*1NRP1*/**PRP**/***K***[b] w - - 0 4"
	return invoke("", append([]string{"solve", "--variant=heaven", "--fen", fen, "--reach=2", "--memory=64", "--proof", path}, flags...)...)
}

func TestSolvingStopsAtALimitAndGoesOn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "win.proof")
	for limit, cause := range map[string]string{"--nodes=20000": "the node limit", "--time=1ms": "the time limit"} {
		got := solveHeaven(path, "--resume", limit)
		assert.Equal(t, exitFailure, got.status)
		assert.Contains(t, got.err, "undecided: "+cause)
		assert.NoFileExists(t, path)
	}
	assert.Contains(t, solveHeaven(path).err, "add --resume")
	assert.Contains(t, solveHeaven(path, "--resume").out, "heaven: White wins in ")
	assert.NoFileExists(t, path+".checkpoint")
	assert.Contains(t, solveHeaven(path).err, "win.proof exists")

	assert.Contains(t, invoke("", "verify", path).out, "verified: ")
	assert.Contains(t, invoke("", "verify", "--sample=9", path).out, "a sample proves nothing")
	listed := invoke("", "verify", "--list", path)
	require.Equal(t, transcript{exitSuccess, listed.out, ""}, listed)
	for line := range strings.Lines(listed.out) {
		require.Regexp(t, `^\S+ w - - \d+ \d+ ;bm (\w\d|\w@)\w\d\n$`, line)
	}

	require.NoError(t, os.Truncate(path, 100))
	assert.Equal(t, transcript{exitFailure, "", "conjure: " + path + ": the proof is damaged or cut short: its checksum is wrong\n"}, invoke("", "verify", path))
}

func TestTheCheckpointOfAnotherPositionIsKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "win.proof")
	require.Contains(t, solveHeaven(path, "--nodes=20000").err, "undecided")
	saved, err := os.ReadFile(path + ".checkpoint")
	require.NoError(t, err)

	invoke("", "solve", "--variant=heaven", "--moves=e3e7 e8f7", "--resume", "--memory=64", "--proof", path).
		is(t, exitFailure, "^$", `another position.*\n  there: .*1bnpp.*\n  here:  .*\n.*--merge`)
	kept, err := os.ReadFile(path + ".checkpoint")
	require.NoError(t, err)
	assert.Equal(t, saved, kept)
}

func TestASolutionSaysWhetherTheHistoryCouldSpoilIt(t *testing.T) {
	// White wins in two by f6g6, which leads back to the first position.
	const fen, toAndFro = "7k/8/6K1/8/8/8/8/R7 b", "h8g8 g6f6 g8h8 "
	for moves, want := range map[string]string{
		toAndFro:                      "no repetition of the moves that led to it can spoil",
		toAndFro + "f6g6 " + toAndFro: "the bare position only",
	} {
		invoke("", "solve", "--fen", fen, "--moves", moves, "--memory=32", "--proof", filepath.Join(t.TempDir(), "p")).
			is(t, exitSuccess, "White wins in 2 .*\n.*"+want, "")
	}
}

func TestProgressShowsTheExpectedSizeAndTheLineInHand(t *testing.T) {
	line := []solve.Step{{Move: "e3e7", Answered: 1, Open: []string{"d8e7", "c7c6"}, Size: 2.4e6}, {Move: "d2e3", Size: 1e6}}
	assert.Equal(t, "5 positions proved, 90 nodes; expecting 2e+06; e3e7 (1/3) d8e7 d2e3", describeStatus(solve.Status{Proved: 5, Nodes: 90, Line: line}))
	assert.Contains(t, describeStatus(solve.Status{Line: []solve.Step{{Move: "e3e7", Size: math.Inf(1)}}}), "no end in sight")
	assert.Equal(t, "0 positions proved, 0 nodes", describeStatus(solve.Status{}))
}

func TestWithoutAWinNothingIsWritten(t *testing.T) {
	dir := t.TempDir()
	got := invoke("", "solve", "--fen", "7k/8/6K1/8/8/8/8/R7 b", "--memory=32", "--proof", filepath.Join(dir, "none.proof"))
	assert.Equal(t, exitFailure, got.status)
	assert.Contains(t, got.err, "there is no forced win for Black")
	files, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Empty(t, files)
}

func TestRepliesShareAProof(t *testing.T) {
	path := filepath.Join(t.TempDir(), "two.proof")
	against := func(replies string) transcript {
		return invoke("", "solve", "--fen", "7k/p7/6K1/8/8/8/8/1R6 b", "--replies", replies, "--memory=32", "--proof", path)
	}
	assert.Regexp(t, "--replies: .*a7a4", against("h8g8 a7a4").err)
	assert.NoFileExists(t, path)

	require.Equal(t, exitSuccess, against("h8g8 a7a5").status)
	assert.Contains(t, invoke("", "verify", path).out,
		"chess: White wins in 1 from 6k1/p7/6K1/8/8/8/8/1R6 w - - 1 2\nchess: White wins in 1 from 7k/8/6K1/p7/8/8/8/1R6 w - - 0 2\n")
}

func TestOneReplyThatHoldsLeavesNoProof(t *testing.T) {
	path := filepath.Join(t.TempDir(), "none.proof")
	got := invoke("", "solve", "--fen", "7k/8/6K1/8/8/n7/8/1R6 b", "--replies", "a3c2 a3b1", "--memory=32", "--nodes=1000000", "--proof", path)
	assert.Contains(t, got.err, "there is no forced win for White in 7k/8/6K1/8/8/8/8/1n6 w")
	assert.NoFileExists(t, path)
}

func TestShardsAddUpToAProof(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	first, second := filepath.Join(dir, "1.proof"), filepath.Join(dir, "2.proof")
	require.Contains(t, solveHeaven(first, "--shard=1/2").out, "wrote")
	if testing.Short() {
		t.Skip("the rest solves three times more, twice on one thread")
	}
	require.Contains(t, solveHeaven(second, "--shard=2/2").out, "wrote")
	nodesWith := func(name string, merge ...string) int {
		got := solveHeaven(filepath.Join(dir, name), append(merge, "--threads=1")...)
		require.Equal(t, 1, strings.Count(got.out, "White wins in"), got.err)
		words := strings.Fields(got.out)
		nodes, err := strconv.Atoi(words[len(words)-2])
		require.NoError(t, err)
		return nodes
	}
	assert.Less(t, nodesWith("whole", "--merge", first, "--merge", second), nodesWith("half", "--merge", first))
}
