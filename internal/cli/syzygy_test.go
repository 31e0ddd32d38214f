package cli

import (
	"crypto/sha256"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/learn/traindata"
	"conjure/internal/testing/testenv"
	"conjure/movegen"
)

// tablesWorkspace is a workspace with a folder of tables called tb, and a book of a won ending and a drawn one.
func tablesWorkspace(t *testing.T) func(line string) transcript {
	t.Helper()
	tables := testenv.Syzygy(t)
	run := workspace(t, map[string]string{
		"book.epd": "8/8/8/4k3/8/8/8/KBN5 w - -\n7k/8/8/7P/8/3B4/4K3/8 w - -\n",
		"game.pgn": "[FEN \"6k1/8/8/8/6p1/3B3P/4K3/8 w - - 0 1\"]\n\n1. h4 *\n",
	})
	require.NoError(t, os.Mkdir("tb", 0o700))
	paths, err := filepath.Glob(filepath.Join(tables, "*.rtb?"))
	require.NoError(t, err)
	for _, path := range paths {
		if name := filepath.Base(path); len(name) <= len("KRvKN.rtbw") {
			require.NoError(t, os.WriteFile(filepath.Join("tb", name), []byte(contents(t, path)), 0o600))
		}
	}
	return run
}

func TestTablesAdjudicate(t *testing.T) {
	run := tablesWorkspace(t)
	const match = "match --openings book.epd --games 4 --depth 1 --engine SELF --engine SELF --json games.jsonl"
	run(match+" --syzygy tb").is(t, exitSuccess, `adjudication +4 +1 +2 +1`, "syzygy 4 men")
	assert.NotContains(t, contents(t, "games.jsonl"), `"moves":["`)
	run(match+" --resume").is(t, exitFailure, "^$", "syzygy 4 men")

	const fastchess = "fastchess -engine name=a -engine name=b -each depth=1 -openings file=book.epd -rounds 2 -games 1 -maxmoves 1 "
	for flags, results := range map[string]string{
		"-tb tb": `1-0 \{White wins by adjudication\}`, "--syzygy tb -tbadjudicate WIN_LOSS": "1-0",
		"-tb tb -tbadjudicate DRAW": "1/2-1/2", "-tb tb -tbpieces 3": "1/2-1/2",
	} {
		got := invoke("", append(arguments(fastchess+flags, ""), "-each", "cmd="+testenv.Conjure(t))...)
		got.is(t, exitSuccess, `Finished game 1 \(a vs b\): `+results, "")
	}
}

func TestAnnotateMarksAThrownWin(t *testing.T) {
	game := "[FEN \"6k1/8/8/8/6p1/3B3P/4K3/8 w - - 0 1\"]\n\n1. h4 *\n"
	invoke(game, "annotate", "-").is(t, exitSuccess, `h4(\?\?| \$4)`, "")
}

func TestAnnotateUsesTables(t *testing.T) {
	tablesWorkspace(t)("annotate game.pgn --syzygy tb --depth 3").is(t, exitSuccess, `(?s)%eval 299\.99.*h4(\?\?| \$4)`, "")
}

// writeMisjudgedGames writes games in which a rook up is taken for a draw.
func writeMisjudgedGames(t *testing.T, path string) {
	t.Helper()
	file, err := traindata.Create(path, traindata.Header{Variant: "chess", Depth: 1})
	require.NoError(t, err)
	random := rand.New(rand.NewPCG(1, 1))
	for index := range uint64(20) {
		game := movegen.NewGameAt(movegen.Chess(), testenv.RandomEnding(movegen.Chess(), "KRvK", random))
		turns := []traindata.Turn{{Move: game.LegalMoves()[0], Searched: true, Quiet: true}}
		require.NoError(t, file.Write(&traindata.Game{Index: index, Outcome: traindata.Draw, FEN: game.FEN(), Turns: turns}))
	}
	require.NoError(t, file.Close())
}

func TestTablesEndSelfPlayAndLabelItsPositions(t *testing.T) {
	run := tablesWorkspace(t)
	run("selfplay --openings book.epd --games 2 --syzygy tb short.data").is(t, exitSuccess, "0 positions from 2 games: White won 1, Black won 0, 1 drawn", "")
	run("selfplay --openings book.epd --games 4 --resume short.data").is(t, exitFailure, "", "syzygy 4 men")

	writeMisjudgedGames(t, "long.data")
	run("train --epochs 10 --threads 1 --output plain long.data").is(t, exitSuccess, "wrote", "")
	run("train --epochs 10 --threads 1 --output exact long.data --syzygy tb").is(t, exitSuccess, "wrote", "")
	assert.NotEqual(t, sha256.Sum256([]byte(contents(t, "plain"))), sha256.Sum256([]byte(contents(t, "exact"))))
}

func TestEveryCommandNamesAMissingFolderOfTables(t *testing.T) {
	run := workspace(t, nil)
	for _, command := range []string{
		"match", "tune state", "annotate game.pgn", "play --no-browser", "selfplay a.data", "train --output n a.data", "learn",
		"fastchess -engine name=a -engine name=b -each depth=1",
	} {
		run(command+" --syzygy nowhere").is(t, exitFailure, "^$", "--syzygy: .*nowhere")
	}
}
