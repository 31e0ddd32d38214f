package protocol

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/testing/testenv"
)

const longWin = "8/8/8/4k3/8/8/8/KBN5 w - - 0 1"

func TestUCIReportsWhatTablesSay(t *testing.T) {
	path := "setoption name SyzygyPath value " + testenv.Syzygy(t)
	assert.Regexp(t, `score cp 30000 .* tbhits \d+ `, lastInfo(t, path, "position fen "+longWin, "go depth 3"))
	assert.Contains(t, lastInfo(t, path, "setoption name UCI_ShowWDL value true", "position fen 8/8/4k3/8/8/2R5/4K3/7r w", "go depth 3"), "cp 0 wdl 0 1000 0")
	assert.NotContains(t, lastInfo(t, "position fen "+longWin, "go depth 3"), "tbhits")
}

func TestXBoardGivesThePathOfTables(t *testing.T) {
	answer := runCECP(t, "egtpath syzygy "+testenv.Syzygy(t), "egtpath gaviota /tables", "new", "force", "setboard "+longWin, "post", "sd 2", "go")
	assert.Regexp(t, `(?s)the only type of table is syzygy.*\n2 30000 `, strings.Join(answer, "\n"))
}

func TestATableThatFailsInASearchIsNamedAndLeftOut(t *testing.T) {
	sound, err := os.ReadFile(filepath.Join(testenv.Syzygy(t), "KBNvK.rtbw"))
	require.NoError(t, err)
	// A file this large is not read until it is needed.
	path := filepath.Join(t.TempDir(), "KBNvK.rtbw")
	require.NoError(t, os.WriteFile(path, sound[4:], 0o600))
	require.NoError(t, os.Truncate(path, 32<<20+16))
	answer := runUCI(t, "setoption name SyzygyPath value "+filepath.Dir(path), "position fen "+longWin, "go depth 2")
	assert.Regexp(t, `(?s)found 1 WDL and 0 DTZ tables.*error: the Syzygy table .*KBNvK.rtbw is damaged.*\nbestmove \w+`, strings.Join(answer, "\n"))
}
