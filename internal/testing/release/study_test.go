package release_test

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/internal/study/puzzle"
	"conjure/internal/testing/inprocess"
	"conjure/movegen"
	"conjure/movegen/pgn"
	"conjure/movegen/variantfile"
	"conjure/perft"
	"conjure/search/proof/solve"
)

// The definitions of two games of the stored variants file.
const (
	five = "five:chessfree60; pawns = 5; doubleStep = true; homewardSummons = false; homewardPromotion = false; " +
		"mustSummon = true; summonsParry = true; middleSummons = true; bareKing = emptyLineup"
	strict = "strict:heaven; stuck = loss; ownGoalDrops = true; kingCapture = gone"
)

func TestAVariantsFileAndItsDefinitionsMeanTheSameGames(t *testing.T) {
	games, err := variantfile.Read(bytes.NewReader(second.stored(t, "variants.ini")))
	require.NoError(t, err)
	lines := strings.Split(strings.TrimSpace(string(second.stored(t, "variants.ini.txt"))), "\n")
	require.Len(t, games, len(lines))
	for i, line := range lines {
		fields := strings.Split(line, "\t")
		defined, err := movegen.Lookup(fields[0])
		require.NoError(t, err)
		depth, err := strconv.Atoi(fields[2])
		require.NoError(t, err)
		for _, rules := range []movegen.Rules{games[i], defined} {
			count, err := perft.Count(t.Context(), movegen.NewGame(rules), depth, perft.Options{})
			require.NoError(t, err)
			assert.Equal(t, line, fmt.Sprintf("%s\t%s\t%d\t%d", movegen.Definition(rules), rules.StartFEN(), depth, count))
		}
	}
}

func TestProofsHold(t *testing.T) {
	for _, name := range []string{"heaven.proof", "plain.proof"} {
		assert.Equal(t, string(second.stored(t, name+".txt")), inprocess.Conjure(t, "", "verify", second.path(name)))
	}
}

func TestSolvingGoesOnFromItsCheckpoint(t *testing.T) {
	const fen, name = "***k***/**p2**/*1bnpp*/7/7/7/*1NRP1*/**PRP**/***K***[b] w - - 0 4", "unsolved.proof.checkpoint"
	game, err := movegen.NewGameFromFEN(movegen.Heaven(), fen)
	require.NoError(t, err)
	solver, err := solve.New(game.Rules(), []board.Position{*game.Position()}, solve.Settings{Memory: 64, Reach: 2})
	require.NoError(t, err)
	require.NoError(t, solver.Resume(bytes.NewReader(second.stored(t, name))))
	assert.Equal(t, second.stored(t, name), solver.Checkpoint(), "all of it is taken in")

	proof := strings.TrimSuffix(second.copyOf(t, name), ".checkpoint")
	assert.Contains(t, inprocess.Conjure(t, "", "solve", "--variant=heaven", "--fen", fen, "--reach=2", "--memory=64", "--resume", "--proof", proof),
		"White wins in")
}

// linesOf returns every line of a file's games.
func linesOf(t *testing.T, text []byte) (lines []string) {
	t.Helper()
	var walk func(n *pgn.Node, line string)
	walk = func(n *pgn.Node, line string) {
		lines = append(lines, line)
		for _, child := range n.Children() {
			walk(child, line+" "+child.SAN())
		}
	}
	for game, err := range pgn.Read(bytes.NewReader(text), nil) {
		require.NoError(t, err)
		require.Empty(t, game.Faults())
		walk(game.Root(), movegen.Definition(game.Rules()))
	}
	return lines
}

func TestABookGrowsAndIsPlayedFrom(t *testing.T) {
	path := second.copyOf(t, "book.pgn")
	assert.Contains(t, inprocess.Conjure(t, "", "book", "--variant", strict, "--size=12", "--resume", path),
		"12 moves. Its main line scores +650 for White: Bxe7 Pexe7")
	assert.Equal(t, second.stored(t, "book.pgn"), read(t, path))

	assert.Contains(t, inprocess.Conjure(t, "", "book", "--variant", strict, "--size=14", "--nodes=500", "--resume", path), "14 moves")
	assert.Subset(t, linesOf(t, read(t, path)), linesOf(t, second.stored(t, "book.pgn")))

	script := "setoption name UCI_Variant value " + strict + "\nsetoption name OwnBook value true\nsetoption name BookFile value " + second.path("book.pgn")
	assert.Regexp(t, `score cp 650 nodes 0 .* pv e3e7 e8e7`, inprocess.Conjure(t, script+"\ngo depth 1\n"))
}

func TestAnnotatedGamesAreWrittenAgainWhole(t *testing.T) {
	text := second.stored(t, "annotated.pgn")
	var again strings.Builder
	for game, err := range pgn.Read(bytes.NewReader(text), nil) {
		require.NoError(t, err)
		again.WriteString(game.Readable())
	}
	// A comment may be closed at the end of a line and opened again on the next.
	words := func(text string) []string { return strings.Fields(strings.ReplaceAll(text, "}\n{", " ")) }
	assert.Equal(t, words(string(text)), words(again.String()))
}

func TestPuzzlesOpen(t *testing.T) {
	file, err := os.Open(second.path("puzzles.epd"))
	require.NoError(t, err)
	defer file.Close()
	puzzles, faults := puzzle.Read(file, movegen.Chess(), 9)
	require.Empty(t, faults)
	require.Len(t, puzzles, 2)
	p := puzzles[0]
	assert.Equal(t, []any{strict, "b - a, game 4, move 11", []string{"c4c3"}, 2},
		[]any{movegen.Definition(p.Start.Rules()), p.Name, movegen.FormatMoves(p.Start.Rules(), p.Best), p.MateIn})
}
