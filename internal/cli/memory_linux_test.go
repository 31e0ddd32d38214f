package cli

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"conjure/internal/testing/testenv"
)

func TestTooMuchMemoryIsRefusedUnderACap(t *testing.T) {
	self, folder := testenv.Conjure(t), t.TempDir()
	data, _ := filepath.Abs("../testing/release/testdata/634a19e/training.data")
	for _, args := range [][]string{
		{"perft", "--hash=8000", "1"}, {"selfplay", "--threads=1024", "data"}, {"train", "--threads=1024", "--hidden=1024", "--output=net", data},
		{"match", "--each=option.Hash=100000", "--concurrency=1000", "--games=1000"}, {"uci"},
	} {
		command := exec.CommandContext(t.Context(), testenv.Program(t, "sh"), append([]string{"-c", `ulimit -v 6000000; exec "$@"`, "sh", self}, args...)...)
		command.Dir, command.Stdin = folder, strings.NewReader("setoption name Hash value 8000\n")
		command.Env = append(command.Environ(), "GOMAXPROCS=2")
		said, _ := command.CombinedOutput()
		assert.Regexp(t, `^[^\n]*not enough memory: it needs \d+ MiB[^\n]*\n$`, string(said), args)
	}
	assert.NoFileExists(t, filepath.Join(folder, "data"))
}
