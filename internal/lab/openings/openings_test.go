package openings

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/eval"
	"conjure/internal/base/notice"
	"conjure/movegen"
	"conjure/search"
	"conjure/search/engine"
)

func TestGeneratedOpeningsAreDistinctAndDoNotDependOnTheOrder(t *testing.T) {
	for _, variant := range engine.Variants() {
		// One ply gives far fewer positions than the openings have candidates.
		g, fens, keys := NewGenerator(variant.Rules(), 7, 1), []string{}, map[board.Key]bool{}
		for i := range 6 {
			game := g.Opening(i)
			assert.False(t, game.Result().Over())
			fens, keys[game.Position().Key()] = append(fens, game.FEN()), true
		}
		assert.Len(t, keys, len(fens))
		assert.Equal(t, fens[2], g.Opening(2).FEN())
		assert.Equal(t, fens[5], NewGenerator(variant.Rules(), 7, 1).Opening(5).FEN())
		assert.NotEqual(t, fens[5], NewGenerator(variant.Rules(), 8, 1).Opening(5).FEN())
	}
}

func TestLongestOpeningsExist(t *testing.T) {
	for _, variant := range engine.Variants() {
		assert.Equal(t, MaxPlies/2+1, NewGenerator(variant.Rules(), 1, MaxPlies).Opening(0).Position().MoveNumber())
	}
}

func TestGeneratedOpeningsAreBetterBalancedThanRandomOnes(t *testing.T) {
	g, fatalError := NewGenerator(movegen.Heaven(), 1, DefaultPlies), engine.New()
	var chosen, random []eval.Score
	add := func(list *[]eval.Score, game *movegen.Game) {
		fatalError.SetGame(game)
		score := fatalError.Search(t.Context(), search.Limits{Nodes: 4 * searchNodes}, nil).Score
		*list = append(*list, max(score, -score))
		slices.Sort(*list)
	}
	for i := range 21 {
		add(&chosen, g.Opening(i))
		add(&random, g.game(candidates-1))
	}
	t.Logf("median imbalance: %d chosen, %d random", chosen[10], random[10])
	assert.Less(t, 2*chosen[10], random[10])
}

func readBook(t *testing.T, name, text string, plies int) (*Book, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return ReadBook(path, movegen.Chess(), plies, notice.Sink{})
}

func TestBook(t *testing.T) {
	book, err := readBook(t, "a.PGN", "1. e4 e5 2. Nf3 * 1. d4 * 1. c4 * 1. f4 * 1. g3 *", 2)
	require.NoError(t, err)
	assert.Equal(t, []string{"e2e4", "e7e5"}, movegen.FormatMoves(movegen.Chess(), book.Opening(0).Moves()))
	assert.Equal(t, []string{"d2d4"}, movegen.FormatMoves(movegen.Chess(), book.Opening(6).Moves()))
	before := book.String()
	book.Shuffle(1)
	assert.NotEqual(t, before, book.String())

	book, err = readBook(t, "a.epd", "4k3/8/8/8/8/8/8/R3K3 b - - id \"x\";\r\n", Uncut)
	require.NoError(t, err)
	assert.Equal(t, "4k3/8/8/8/8/8/8/R3K3 b - - 0 1", book.Opening(0).FEN())
}

func TestBookErrorsNameThePlace(t *testing.T) {
	for _, c := range [][3]string{
		{"a.pgn", "", "a.pgn: the file has no games"},
		{"a.pgn", "* 1. f3 e5 2. g4 Qh4 *", "game 2, line 1: no game can start here: it is already 0-1 (checkmate)"},
		{"a.pgn", `[Variant "heaven"] *`, "game 1, line 1: the variant is heaven, not chess"},
		{"a.epd", "\n8/8 w", "a.epd: line 2: bad FEN"},
		{"a.epd", "4k3/8/8/8/8/8/8/4K3 w", "line 1: no game can start here"},
	} {
		_, err := readBook(t, c[0], c[1], Uncut)
		assert.ErrorContains(t, err, c[2])
	}
}
