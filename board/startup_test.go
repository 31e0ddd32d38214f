package board_test

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/internal/cli"
)

// TestAGameBuildsOnlyItsOwnTables needs a process in which no other test has run.
func TestAGameBuildsOnlyItsOwnTables(t *testing.T) {
	if os.Getenv("CONJURE_FRESH") == "" {
		fresh := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		fresh.Env = append(os.Environ(), "CONJURE_FRESH=1")
		said, err := fresh.CombinedOutput()
		require.NoError(t, err, "%s", said)
		return
	}
	require.Equal(t, [4]bool{}, board.Built(), "a package builds tables as it starts")
	var out bytes.Buffer
	cli.Run(nil, strings.NewReader("uci\nsetoption name UCI_Variant value heaven\nisready\ngo depth 3\n"), &out, &out)
	require.Contains(t, out.String(), "bestmove")
	require.Equal(t, [4]bool{3: true}, board.Built())
}
