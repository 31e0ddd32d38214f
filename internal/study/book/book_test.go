package book

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/study/batch"
	"conjure/movegen"
	"conjure/movegen/pgn"
	"conjure/movegen/symmetry"
	"conjure/search"
)

func grow(t *testing.T, b *Book, moves, threads int) *Book {
	t.Helper()
	engines, err := batch.NewPool(threads)
	require.NoError(t, err)
	require.NoError(t, b.Grow(t.Context(), engines, Growth{search.Limits{Nodes: 1500}, moves, 24, func() {}, func() error { return nil }}))
	return b
}

func read(t *testing.T, text string) *Book {
	t.Helper()
	b, err := Read(strings.NewReader(text))
	require.NoError(t, err)
	return b
}

func TestABookIsAllInItsTextAndTheSameOnAnyThreads(t *testing.T) {
	for _, rules := range []movegen.Rules{movegen.ChessFree60(), movegen.Heaven()} {
		b := grow(t, New(movegen.NewGame(rules)), 60, 1)
		resumed := read(t, b.String())
		assert.Equal(t, 60, resumed.Moves)
		assert.Equal(t, b.String(), resumed.String())
		assert.Equal(t, grow(t, b, 100, 1).String(), grow(t, resumed, 100, 3).String())
	}
}

func TestMirrorImagesAreOnePosition(t *testing.T) {
	b := grow(t, New(movegen.NewGame(movegen.ChessFree60())), 300, 2)
	for key, p := range b.positions {
		if image := symmetry.Mirror(b.rules, &p.Position).Key(); image != key {
			assert.NotContains(t, b.positions, image)
		}
	}
	assert.False(t, slices.ContainsFunc(b.root.moves, func(m *move) bool { return m.mirrors }), "no first move is another's image")
	assert.Equal(t, b.String(), read(t, b.String()).String())
}

func TestALineThatReachesAMirrorImageGoesOnMirrored(t *testing.T) {
	b := read(t, `[Variant "chessfree60"] {[%eval 0] [%rest -90]} 1. K@c1,P@b1 {[%rest -90]} (1. K@c1,P@d1 {[%rest -90]} K@a5,P@b5 {[%rest -90]}
		2. Kb2 {[%rest -20]} (2. Kd2 {[%rest 50]})) K@e5,P@d5 *`)
	assert.Len(t, b.positions, 6, "the first moves stay apart, since the text goes on from both")
	line, value := b.MainLine()
	assert.Equal(t, []string{"K@c1,P@b1", "K@e5,P@d5", "Kd2"}, line)
	assert.Equal(t, 20, value.Centipawns)
	assert.Contains(t, b.String(), "2. Kb2")
}

func TestAPositionHasTheClockOfItsCheapestLine(t *testing.T) {
	clocks := func(moves string) (all []int) {
		for _, p := range read(t, "{[%eval 0]} "+moves+" *").propagate() {
			all = append(all, p.HalfmoveClock())
		}
		return all
	}
	assert.Equal(t, clocks("1. Nf3 (1. e3 Nf6 2. Nf3) Nf6 2. e3"), clocks("1. e3 (1. Nf3 Nf6 2. e3) Nf6 2. Nf3"))
}

func TestABookGrowsUpToTheMoveCountRule(t *testing.T) {
	for clock := 93; clock < 100; clock++ {
		game, err := movegen.NewGameFromFEN(movegen.Chess(), fmt.Sprintf("k7/8/8/p1p1p1p1/P1P1P1P1/8/8/K7 w - - %d 80", clock))
		require.NoError(t, err)
		b := grow(t, New(game), 150, 1)
		assert.Equal(t, b.Moves, read(t, b.String()).Moves)
	}
}

func TestScoresAreBackedUpAndTheBestMoveComesFirst(t *testing.T) {
	text := grow(t, New(movegen.NewGame(movegen.Heaven())), 80, 2).String()
	for game, err := range pgn.Read(strings.NewReader(text), nil) {
		require.NoError(t, err)
		assert.Greater(t, len(slices.Collect(game.MainLine())), 5, "it grows along the best line")
		for queue := []*pgn.Node{game.Root()}; len(queue) > 0; queue = append(queue[1:], queue[0].Children()...) {
			last := queue[0]
			for _, child := range queue[0].Children() {
				above, _ := last.Eval()
				below, scored := child.Eval()
				if last = child; scored && above.Mate == 0 && below.Mate == 0 {
					assert.GreaterOrEqual(t, (above.Centipawns-below.Centipawns)*(1-2*int(queue[0].Position().SideToMove())), 0, text)
				}
			}
		}
	}
}

func TestGrowthEndsWhereTheGameIsDecided(t *testing.T) {
	game, err := movegen.NewGameFromFEN(movegen.Chess(), "7k/8/5K2/8/8/8/8/R7 w")
	require.NoError(t, err)
	b := grow(t, New(game), 100, 1)
	line, value := b.MainLine()
	assert.Len(t, line, 2*value.Mate-1)
	assert.Contains(t, line[len(line)-1], "#")
	assert.Less(t, b.Moves, 50)
}

func TestWhatAPersonAddsIsKept(t *testing.T) {
	b := read(t, `[Event "Mine"] [Site "Home"] {Look! [%eval 0.20] [%rest 10]} 1. e4! {best by test [%rest -20]} ({or} 1. h4 h5 {odd}) *`)
	text := strings.Join(strings.Fields(grow(t, b, 12, 1).String()), " ")
	for _, kept := range []string{`[Event "Mine"]`, `[Site "Home"]`, "Look!", "e4 $1 {best by test", "{or} 1. h4", "h5 {odd"} {
		assert.Contains(t, text, kept)
	}
}

func TestAMoveThatAPersonAddsGetsASearchedScore(t *testing.T) {
	const start = "{[%eval 0.20] [%rest 10]} 1. e4 {[%games 1 0 0] [%rest -20]} e5 {[%games 1 0 0] [%rest 20]} 2. Ba6 "
	for _, said := range []string{"", "{[%eval 5.00]}", "{[%games 0 0 0] [%eval 0.20] [%rest -20]}"} {
		b := read(t, start+said+" *")
		assert.False(t, b.IsScored())
		text := grow(t, b, 3, 1).String()
		for game := range pgn.Read(strings.NewReader(text), nil) {
			hanging, _ := game.End().Eval()
			before, _ := game.End().Parent().Eval()
			assert.Less(t, hanging.Centipawns, before.Centipawns-200, text)
		}
		assert.True(t, read(t, text).IsScored(), "it is searched only once")
	}
}

func TestOtherTextsAreNoBook(t *testing.T) {
	for text, cause := range map[string]string{
		"": "no game", "1. e4 *": "a book is one game", "{[%eval 0]} 1. e4 * {[%eval 0]} 1. d4 *": "a book is one game",
		"{[%eval 0]} 1. e4 (1. e5) *": "line 1", "{[%eval 0]} 1. e4 (1. --) *": "no null moves",
	} {
		_, err := Read(strings.NewReader(text))
		assert.ErrorContains(t, err, cause, text)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("{[%eval 0] [%rest 5]} 1. Nf3 {[%games 1 2 3] [%rest -99999]} (1. Nc3 Nf6 2. Nf3) Nf6 2. Ng1 (2. Nc3) Ng8 *")
	f.Fuzz(func(t *testing.T, text string) {
		if b, err := Read(strings.NewReader(text)); err == nil && !b.Start().Result().Over() {
			assert.Equal(t, b.Moves, read(t, b.String()).Moves)
		}
	})
}

func TestDozensOfLevelMovesDoNotKeepABookShallow(t *testing.T) {
	b := grow(t, New(movegen.NewGame(movegen.Creation())), 200, 2)
	deepest := slices.MaxFunc(b.propagate(), func(x, y *position) int { return x.ply - y.ply })
	assert.GreaterOrEqual(t, deepest.ply, 7)
	assert.Less(t, len(b.root.moves), 10)
}

func TestAnAddedMoveThatEndsTheGameOrTransposesIsSearchedOnlyOnce(t *testing.T) {
	for _, moves := range []string{"1. f3 e5 2. g4 Qh4#", "1. Nf3 (1. Nc3 Nf6 2. Nf3) Nf6 2. Nc3"} {
		text := grow(t, read(t, "{[%eval 0]} "+moves+" *"), 1, 1).String()
		assert.NotContains(t, text, "[%games 0 0 0]")
		assert.True(t, read(t, text).IsScored(), text)
		assert.Equal(t, text, grow(t, read(t, text), 1, 1).String())
	}
}
