package match

import (
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/testing/mockengine"
	"conjure/internal/testing/testenv"
)

// startUntil starts the executable and waits until a file holds a text so many times.
func startUntil(t *testing.T, path, text string, count int, args ...string) *exec.Cmd {
	t.Helper()
	runner := exec.CommandContext(t.Context(), testenv.Conjure(t), args...)
	require.NoError(t, runner.Start())
	require.Eventually(t, func() bool {
		data, _ := os.ReadFile(path)
		return strings.Count(string(data), text) >= count
	}, time.Minute, time.Millisecond)
	return runner
}

func TestResumeAfterSignalsPlaysEachGameOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	sound := mockFlag(mockengine.Sound)
	args := []string{"match", sound, sound, "--max-plies=20", "--concurrency=2", "--json=log", "--pgn=log.pgn", "--resume"}
	games := 0
	for _, signal := range []os.Signal{os.Interrupt, os.Kill, syscall.SIGTERM} {
		runner := startUntil(t, "log", "\n", games+3, append(args, "--games=10000")...)
		require.NoError(t, runner.Process.Signal(signal))
		require.Error(t, runner.Wait())
		text := contents(t, "log")
		games = strings.Count(text, "\n")
		require.NoError(t, os.Truncate("log", int64(len(text)-30)))
	}
	games += 10
	conjure(t, append(args, "--games", strconv.Itoa(games))...)
	for _, path := range []string{"log", "log.pgn"} {
		records := readLog(t, path)
		numbers := GameNumbers(records)
		assert.Len(t, records, len(numbers))
		for game := 1; game <= games; game++ {
			assert.True(t, numbers[game], game)
		}
		for _, r := range records {
			assert.Empty(t, r.Detail)
		}
	}
}

func TestHungEnginesEndWithTheRunner(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
		log, hang := signal.String(), mockFlag(mockengine.Hang)
		runner := startUntil(t, log, "> go", 2, "match", hang, hang, "--depth=1", "--concurrency=2", "--log", log)
		pids := regexp.MustCompile(`< id author (\d+)`).FindAllStringSubmatch(contents(t, log), -1)
		require.Len(t, pids, 6)
		require.NoError(t, runner.Process.Signal(signal))
		require.Error(t, runner.Wait())
		for _, found := range pids {
			pid, _ := strconv.Atoi(found[1])
			assert.Eventually(t, func() bool { return !mockengine.Running(pid) }, time.Minute, 10*time.Millisecond)
		}
	}
}
