package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/testing/testenv"
)

// failOnASmallDisk runs a command that may write no file of more than a few kilobytes.
func failOnASmallDisk(t *testing.T, dir, line string) {
	t.Helper()
	args := append([]string{"-c", `ulimit -f 4; exec "$@"`, "sh", testenv.Conjure(t)}, strings.Fields(line)...)
	command := exec.CommandContext(t.Context(), testenv.Program(t, "sh"), args...)
	command.Dir = dir
	said, err := command.CombinedOutput()
	require.Error(t, err, line)
	assert.Contains(t, string(said), "file too large", line)
}

func TestTheSameCommandWorksOnceTheDiskHasRoom(t *testing.T) {
	dir := t.TempDir()
	succeed(t, dir, "selfplay --variant heaven --games 100 --depth 1 data")
	for _, line := range []string{
		smallLearning + "--patience 1 --hours 0.0002 folder", "salvage data copy", "selfplay --variant heaven --games 100 --depth 1 --resume more",
	} {
		failOnASmallDisk(t, dir, line)
		succeed(t, dir, line)
	}
	assert.Equal(t, contents(t, dir, "data"), contents(t, dir, "copy"))
}

func TestAFolderWithAStateAndNoNetworkBeginsAgain(t *testing.T) {
	dir := t.TempDir()
	const state = `{"format": "conjure learn", "version": 1, "state": {"variant": "heaven", "init": "0123456789ab", "generations": null}}`
	require.NoError(t, os.WriteFile(filepath.Join(dir, "learn.json"), []byte(state), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "generation-000.nnue.conjure-tmp"), []byte("half"), 0o600))
	assert.Contains(t, succeed(t, dir, smallLearning+"--patience 1 --hours 0.0002 ."), "generation 1:")
}
