//go:build unix

package cli

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/testing/testenv"
)

func TestCtrlCCompletesTheProfile(t *testing.T) {
	for _, line := range []string{"--profile cpu", "bench --depth 100 --profile cpu"} {
		command := exec.CommandContext(t.Context(), testenv.Conjure(t), strings.Fields(line)...)
		command.Dir = t.TempDir()
		stdin, err := command.StdinPipe()
		require.NoError(t, err)
		stdout, err := command.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, command.Start())

		// A first line shows that the command is under way.
		_, err = io.WriteString(stdin, "isready\n")
		require.NoError(t, err)
		_, err = bufio.NewReader(stdout).ReadString('\n')
		require.NoError(t, err)
		require.NoError(t, command.Process.Signal(os.Interrupt))
		require.Error(t, command.Wait())

		assert.Equal(t, exitInterrupted, command.ProcessState.ExitCode(), line)
		written, err := os.ReadFile(filepath.Join(command.Dir, "cpu.pprof"))
		require.NoError(t, err)
		assert.NotEmpty(t, written, line)
	}
}
