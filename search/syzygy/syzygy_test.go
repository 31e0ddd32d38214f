package syzygy_test

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/internal/testing/testenv"
	"conjure/movegen"
	"conjure/search/syzygy"
)

var (
	chess   = movegen.Chess()
	samples = flag.Int("samples", 8, "positions of each table to show to fathom")
)

func open(t testing.TB, folders string) *syzygy.Tables {
	t.Helper()
	tables, err := syzygy.Open(folders)
	require.NoError(t, err)
	return tables
}

func gameAt(t testing.TB, fen string) *movegen.Game {
	t.Helper()
	game, err := movegen.NewGameFromFEN(chess, fen)
	require.NoError(t, err)
	return game
}

// copyTables returns a new folder with some of the files.
func copyTables(t testing.TB, names ...string) string {
	t.Helper()
	folder := t.TempDir()
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(testenv.Syzygy(t), name))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), data, 0o600))
	}
	return folder
}

// Fathom judges every legal move too, so each run of it checks some twenty positions.
func TestEveryTableAgreesWithFathom(t *testing.T) {
	fathom, folder := testenv.Program(t, "fathom"), testenv.Syzygy(t)
	prober, random := open(t, folder).NewProber(), rand.New(rand.NewPCG(1, 1))
	tag := regexp.MustCompile(`(?m)^\[(\w+) "(.*)"\]`)
	for _, name := range testenv.TableNames(t) {
		for range *samples {
			game := movegen.NewGameAt(chess, testenv.RandomEnding(chess, name, random))
			if len(game.LegalMoves()) == 0 {
				continue
			}
			output, err := exec.CommandContext(t.Context(), fathom, "--path="+folder, game.FEN()).Output()
			require.NoError(t, err, game.FEN())
			said := map[string]string{}
			for _, match := range tag.FindAllStringSubmatch(string(output), -1) {
				said[match[1]] = match[2]
			}
			outcome, hasOutcome := prober.WDL(game.Position())
			plies, hasPlies := prober.DTZ(game.Position())
			require.True(t, hasOutcome && hasPlies, game.FEN())
			require.Equal(t, strings.ToLower(said["WDL"]), strings.ReplaceAll(outcome.String(), " ", ""), game.FEN())
			require.Equal(t, said["DTZ"], strconv.Itoa(max(plies, -plies)), game.FEN())

			verdicts, byDistance := prober.Judge(game, game.LegalMoves(), true)
			require.True(t, byDistance, game.FEN())
			counts := map[syzygy.Outcome]int{}
			for _, v := range verdicts {
				counts[v.Outcome/syzygy.Win*syzygy.Win]++
			}
			for list, outcome := range map[string]syzygy.Outcome{"WinningMoves": syzygy.Win, "DrawingMoves": syzygy.Draw, "LosingMoves": syzygy.Loss} {
				require.Len(t, strings.Fields(said[list]), counts[outcome], "%s of %s", list, game.FEN())
			}
		}
	}
}

// A wrong index or a wrong symbol would break this, in whichever table.
func TestEachOutcomeFollowsFromThoseAfterTheMoves(t *testing.T) {
	tables := open(t, testenv.Syzygy(t))
	var threads sync.WaitGroup
	for i, name := range testenv.TableNames(t) {
		threads.Go(func() {
			prober, random := tables.NewProber(), rand.New(rand.NewPCG(2, uint64(i)))
			for range 20 * *samples {
				game := movegen.NewGameAt(chess, testenv.RandomEnding(chess, name, random))
				outcome, ok := prober.WDL(game.Position())
				if verdicts, _ := prober.Judge(game, game.LegalMoves(), true); len(verdicts) > 0 {
					best := slices.MaxFunc(verdicts, func(a, b syzygy.Verdict) int { return a.Rank - b.Rank })
					ok = ok && best.Outcome == outcome
				}
				if !assert.True(t, ok, game.FEN()) {
					return
				}
			}
		})
	}
	threads.Wait()
	assert.NoError(t, tables.TakeFaults())
}

func TestEnPassantCounts(t *testing.T) {
	prober := open(t, testenv.Syzygy(t)).NewProber()
	for square, want := range map[string]syzygy.Outcome{"a3": syzygy.Win, "-": syzygy.Loss} {
		outcome, ok := prober.WDL(gameAt(t, "8/8/8/8/Pp6/1K6/8/7k b - "+square).Position())
		require.True(t, ok)
		assert.Equal(t, want == syzygy.Win, outcome > syzygy.Loss, square)
	}
}

func TestTheHalfmoveClockCanCurseAWin(t *testing.T) {
	const fen = "8/8/8/4k3/8/8/8/KBN5 w - - %d 90"
	prober := open(t, testenv.Syzygy(t)).NewProber()
	plies, _ := prober.DTZ(gameAt(t, fmt.Sprintf(fen, 0)).Position())
	for clock, want := range map[int]syzygy.Outcome{0: syzygy.Win, 99 - plies: syzygy.Win, 101 - plies: syzygy.CursedWin} {
		game := gameAt(t, fmt.Sprintf(fen, clock))
		outcome, ok := prober.Outcome(game.Position())
		assert.True(t, ok)
		assert.Equal(t, want, outcome, clock)
		for fiftyMoveRule, want := range map[bool]syzygy.Outcome{true: want, false: syzygy.Win} {
			verdicts, _ := prober.Judge(game, game.LegalMoves(), fiftyMoveRule)
			assert.Equal(t, want, slices.MaxFunc(verdicts, func(a, b syzygy.Verdict) int { return a.Rank - b.Rank }).Outcome, clock)
		}
	}
	_, ok := prober.Outcome(gameAt(t, fmt.Sprintf(fen, 100-plies)).Position())
	assert.False(t, ok, "the distance may be rounded")
}

// The winner here is as lazy as its ranks allow, and the loser as stubborn.
func TestAnyMoveOfTheHighestRankWinsInTime(t *testing.T) {
	prober, random := open(t, testenv.Syzygy(t)).NewProber(), rand.New(rand.NewPCG(3, 3))
	for _, name := range []string{"KBNvK", "KQvKR", "KPvKP", "KRvKN"} {
		for won := 0; won < 3; {
			game := movegen.NewGameAt(chess, testenv.RandomEnding(chess, name, random))
			if outcome, _ := prober.WDL(game.Position()); outcome != syzygy.Win {
				continue
			}
			for won++; !game.Result().Over(); {
				moves := game.LegalMoves()
				random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
				verdicts, _ := prober.Judge(game, moves, true)
				best := slices.MaxFunc(verdicts, func(a, b syzygy.Verdict) int { return a.Rank - b.Rank })
				require.NoError(t, game.Play(moves[slices.Index(verdicts, best)]))
			}
			winner, decisive := game.Result().Winner()
			assert.True(t, decisive && winner == game.Start().SideToMove(), "%s from %s", game.Result(), movegen.FormatFEN(chess, game.Start()))
		}
	}
}

func TestWhatTheTablesDoNotCover(t *testing.T) {
	prober := open(t, copyTables(t, "KRvK.rtbw", "KRvKN.rtbw")).NewProber()
	for fen, want := range map[string]bool{
		"4k3/8/8/8/8/8/8/R3K3 w - -": true, "4k3/8/8/8/8/8/8/4K3 w - -": true,
		"4k3/8/8/8/8/8/8/R3K3 w Q -": false, "4k3/8/8/8/8/8/8/Q3K3 w - -": false, "4k3/8/8/8/8/8/8/RRR1K3 w - -": false,
		"4k3/8/8/8/8/8/2n5/R3K3 w - -": true, "4k3/8/8/8/8/8/2n5/R6K b - -": false, // the capture needs KNvK
	} {
		_, ok := prober.WDL(gameAt(t, fen).Position())
		assert.Equal(t, want, ok, fen)
	}
	game := gameAt(t, "4k3/8/8/8/8/8/8/R3K3 w - -")
	verdicts, byDistance := prober.Judge(game, game.LegalMoves(), true)
	assert.False(t, byDistance)
	assert.Equal(t, syzygy.Win, slices.MaxFunc(verdicts, func(a, b syzygy.Verdict) int { return a.Rank - b.Rank }).Outcome)

	reserve, err := movegen.ParseFEN(movegen.Creation(), "4k3/8/8/8/8/8/8/R3K3[8/p7/8/8] w - -")
	require.NoError(t, err)
	assert.False(t, prober.Covers(&reserve))
}

func TestTablesApplyOnlyToOrthodoxEndings(t *testing.T) {
	derive := func(base movegen.Rules, key, value string) movegen.Rules {
		rules, err := movegen.Derive("changed", base, map[string]string{key: value})
		require.NoError(t, err)
		return rules
	}
	for _, rules := range []movegen.Rules{chess, movegen.Creation(), derive(chess, "castling", "false")} {
		assert.True(t, syzygy.Applies(rules), movegen.Definition(rules))
	}
	for _, rules := range []movegen.Rules{movegen.Heaven(), movegen.ChessFree60(), derive(chess, "stalemate", "loss"), derive(chess, "nMoveRule", "20")} {
		assert.False(t, syzygy.Applies(rules), movegen.Definition(rules))
	}
}

func TestOpenNamesWhatIsWrong(t *testing.T) {
	missing, empty := filepath.Join(t.TempDir(), "missing"), t.TempDir()
	for _, folder := range []string{missing, empty} {
		_, err := syzygy.Open(folder)
		require.ErrorContains(t, err, folder)
	}
	sound, err := os.ReadFile(filepath.Join(testenv.Syzygy(t), "KRvKN.rtbw"))
	require.NoError(t, err)
	other, err := os.ReadFile(filepath.Join(testenv.Syzygy(t), "KRvKB.rtbw"))
	require.NoError(t, err)
	flipped := bytes.Clone(sound)
	flipped[len(flipped)/2] ^= 1
	path := filepath.Join(empty, "KRvKN.rtbw")
	for _, c := range []struct {
		data []byte
		want string
	}{
		{nil, "cut short"}, {sound[:len(sound)-1], "cut short"}, {sound[:len(sound)-64], "cut short"}, {flipped, "checksum"},
		{other, "header"}, {make([]byte, 80), "does not begin"},
	} {
		path := filepath.Join(t.TempDir(), filepath.Base(path))
		require.NoError(t, os.WriteFile(path, c.data, 0o600))
		_, err := syzygy.Open(filepath.Dir(path))
		require.ErrorContains(t, err, path)
		require.ErrorContains(t, err, c.want)
	}
}

func TestSeveralFoldersAreJoined(t *testing.T) {
	folders := []string{copyTables(t, "KRvK.rtbw", "KRvK.rtbz"), "", copyTables(t, "KRvK.rtbw", "KQvKR.rtbw")}
	require.NoError(t, os.WriteFile(filepath.Join(folders[0], "notes.rtbw"), nil, 0o600))
	assert.Equal(t, "2 WDL and 1 DTZ tables, of up to 4 men", open(t, strings.Join(folders, string(filepath.ListSeparator))).String())
}

func TestAFileThatShrinksWhileItIsMappedIsNamedOnce(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let a mapped file shrink")
	}
	folder := copyTables(t, "KBNvK.rtbw")
	tables, p := open(t, folder), gameAt(t, "8/8/8/4k3/8/8/8/KBN5 w").Position()
	require.NoError(t, os.Truncate(filepath.Join(folder, "KBNvK.rtbw"), 0))
	for range 2 {
		_, ok := tables.NewProber().WDL(p)
		assert.False(t, ok)
	}
	assert.EqualError(t, tables.TakeFaults(), "the Syzygy table "+filepath.Join(folder, "KBNvK.rtbw")+" is damaged: it can no longer be read")
	assert.NoError(t, tables.TakeFaults())
}

func TestProbesAllocateNothing(t *testing.T) {
	prober := open(t, testenv.Syzygy(t)).NewProber()
	for _, p := range []*board.Position{gameAt(t, "8/8/8/4k3/8/8/8/KBN5 b").Position(), gameAt(t, "8/8/8/8/Pp6/1K6/8/7k b - a3").Position()} {
		assert.Zero(t, testing.AllocsPerRun(10, func() { prober.DTZ(p) }))
	}
}
