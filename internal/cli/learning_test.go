package cli

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/testing/testenv"
)

// These run the real program, since it starts itself as the engines of its matches.

func program(t *testing.T, dir, line string) *exec.Cmd {
	t.Helper()
	if testing.Short() {
		t.Skip("it takes seconds, in a program that the race detector does not see")
	}
	command := exec.CommandContext(t.Context(), testenv.Conjure(t), strings.Fields(line)...)
	command.Dir = dir
	return command
}

func succeed(t *testing.T, dir, line string) string {
	t.Helper()
	var complaints strings.Builder
	command := program(t, dir, line)
	command.Stderr = &complaints
	out, err := command.Output()
	require.NoError(t, err, "%s: %s", line, &complaints)
	return string(out)
}

func refuse(t *testing.T, dir, line, cause string) {
	t.Helper()
	out, err := program(t, dir, line).CombinedOutput()
	require.Error(t, err, line)
	assert.Contains(t, string(out), cause, line)
}

// killAt runs a command until it says something on standard error, and kills it.
func killAt(t *testing.T, dir, line, news string) {
	t.Helper()
	command := program(t, dir, line)
	pipe, err := command.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	heard := false
	for lines := bufio.NewScanner(pipe); !heard && lines.Scan(); {
		heard = strings.Contains(lines.Text(), news)
	}
	require.True(t, heard, news)
	time.Sleep(5 * time.Millisecond)
	_ = command.Process.Kill() // it may have ended
	_ = command.Wait()
}

func contents(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(text)
}

const smallLearning = "learn --variant heaven --games 300 --nodes 40 --epochs 3 --gate-games 12 --gate-nodes 60 --threads 1 "

func TestLearningSurvivesKillsAndStopsByItsRule(t *testing.T) {
	t.Parallel()
	dir, hours := t.TempDir(), regexp.MustCompile(`[\d.]+ core-hours`)
	const line = smallLearning + "--init none --hidden 64 --rate 0.0001"
	whole := succeed(t, dir, line+" whole")
	assert.Contains(t, whole, "since 2 generations in a row gained under 10 Elo")
	for _, step := range []string{"1: playing", "1: training", "1: gating", "2: training"} {
		killAt(t, dir, line, step)
	}
	assert.Equal(t, hours.ReplaceAllString(whole, ""), hours.ReplaceAllString(succeed(t, dir, line), ""))
	assert.Equal(t, contents(t, dir, "whole", "generation-002.nnue"), contents(t, dir, "learn-heaven", "generation-002.nnue"))
}

func TestLearningKeepsAWinnerAndTakesInShards(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, os.MkdirAll(filepath.Join(dir, "here", "shards"), 0o700))
	succeed(t, dir, "selfplay --variant heaven --games 3000 --depth 1 --shard 2/2 here/shards/far.data")
	succeed(t, dir, "train --hidden 64 --epochs 1 --rate 0.000001 --output poor.nnue here/shards/far.data")

	out := succeed(t, dir, smallLearning+"--init poor.nnue --rate 0.01 --epochs 20 --gate-games 40 --king-buckets 2 --hours 1e-9 here")
	assert.Regexp(t, `^generation 1: 10\d games.*: kept.*\n.*the core-hours are spent`, out)
	assert.Equal(t, contents(t, dir, "here", "generation-001.nnue"), contents(t, dir, "here", "best.nnue"))
	assert.Contains(t, contents(t, dir, "here", "learn.json"), "far.data")

	refuse(t, dir, smallLearning+"--variant chess here", `is learning "heaven", not chess`)
	refuse(t, dir, smallLearning+"--init built-in here", "began with another network")
	refuse(t, dir, smallLearning+"--king-buckets 1 here", "cannot be cut to 1")
	refuse(t, dir, smallLearning+".", "learning needs a folder of its own")
	refuse(t, dir, smallLearning+"--hidden 100 there", "multiple of 64")
	assert.NoDirExists(t, filepath.Join(dir, "there"))
}

func TestLearningHasABestNetworkToLendFromTheStart(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	killAt(t, dir, "learn --variant heaven --threads 1 here", "1: playing")
	assert.Equal(t, contents(t, dir, "here", "generation-000.nnue"), contents(t, dir, "here", "best.nnue"))
}

func TestTuningIsTheSameWhateverTheCoresAndKills(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	// With this seed both values move. One that ends where it began is left out of the option.
	const line = "tune --variant heaven --nodes 60 --games 140 --rate 0.2 --seed 3 --only LMPBase,RazorMargin --each option.Tuning=DeltaMargin=77 "
	whole := succeed(t, dir, line+"--concurrency 3 whole.tune")
	assert.Regexp(t, `option.Tuning=RazorMargin=\d+,LMPBase=\d+,DeltaMargin=77\n`, whole)
	assert.Regexp(t, `(?s)map\[string\]int\{\n.*"DeltaMargin": 77,.*"SEEPruningDepth": 0,(\s+"\w+": -?\d+,)*\n\}`, whole)

	// As if it had been killed after five pairs.
	begun := regexp.MustCompile(`("results": "\d{5})\d+`).ReplaceAllString(contents(t, dir, "whole.tune"), "$1")
	require.NoError(t, os.WriteFile(filepath.Join(dir, "begun.tune"), []byte(begun), 0o600))
	refuse(t, dir, line+"begun.tune", "add --resume")
	refuse(t, dir, line+"--resume --seed 2 begun.tune", "other settings")
	refuse(t, dir, line+"--resume --only IIRDepth begun.tune", "other settings")
	assert.Equal(t, whole, succeed(t, dir, line+"--resume begun.tune"))
	assert.Equal(t, contents(t, dir, "whole.tune"), contents(t, dir, "begun.tune"))
}

func TestTunablesOfTheClockNeedOne(t *testing.T) {
	assert.Regexp(t, `(?m)^ClockMoves +\d+ +4 +50 +2$`, invoke("", "tune", "--list").out)
	assert.NotContains(t, invoke("", "tune", "--list", "--nodes", "100").out, "Clock")
	assert.Contains(t, invoke("", "tune", "--list", "--only", "Luck").err, `no tunable "Luck"`)
}
