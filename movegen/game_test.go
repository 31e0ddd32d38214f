package movegen

import (
	"cmp"
	"iter"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/movegen/internal/rulebook"
	"conjure/movegen/internal/tuned/chessfree60"
	"conjure/movegen/internal/tuned/creation"
	"conjure/movegen/internal/tuned/heaven"
)

const knightsOutAndBack = "g1f3 g8f6 f3g1 f6g8 "

// setUp returns the game from a FEN, or from the start if that is empty, after some moves.
func setUp(t *testing.T, r Rules, fen string, moves ...string) *Game {
	t.Helper()
	g, err := NewGameFromFEN(r, cmp.Or(fen, r.StartFEN()))
	require.NoError(t, err)
	require.NoError(t, g.PlayText(moves...))
	return g
}

// everyVariant yields the built-in games and some that the rulebook plays, each with freshly seeded random numbers.
func everyVariant(t *testing.T) iter.Seq2[Rules, *rand.Rand] {
	t.Helper()
	games := Variants()
	for _, definition := range []string{"a:creation; homeBlocks = true", "b:chessfree60; mustSummon = true", "c:heaven-b; stuck = loss"} {
		r, err := Lookup(definition)
		require.NoError(t, err)
		games = append(games, r)
	}
	return func(yield func(Rules, *rand.Rand) bool) {
		for i, r := range games {
			if !yield(r, rand.New(rand.NewPCG(1, uint64(i)))) {
				return
			}
		}
	}
}

func TestATunedGeneratorIsChosenWhereItImplementsTheData(t *testing.T) {
	for definition, want := range map[string]Rules{
		"chess": &creation.Generator{}, "creation": &creation.Generator{}, "x:creation; castling = false; nMoveRule = 9": &creation.Generator{},
		"chessfree60": &chessfree60.Generator{}, "x:chessfree60-6x6; pawns = 5": &chessfree60.Generator{},
		"heaven-b": &heaven.Generator{}, "heaven-mirrored": &heaven.Generator{}, "x:heaven; nFoldRule = 2": &heaven.Generator{},
		"x:chess; enPassant = false": &rulebook.Rules{}, "x:chessfree60; bareKing = never": &rulebook.Rules{}, "x:heaven; nMoveRule = 9": &rulebook.Rules{},
	} {
		r, err := Lookup(definition)
		require.NoError(t, err)
		assert.IsType(t, want, r, definition)
	}
}

// TestGameAgainstAListOfPositions plays and undoes at random, across checkpoints.
func TestGameAgainstAListOfPositions(t *testing.T) {
	for r, c := range everyVariant(t) {
		t.Run(r.Name(), func(t *testing.T) {
			g := NewGame(r)
			history := []board.Position{*g.Position()}
			for range 1500 {
				if moves := g.LegalMoves(); len(moves) > 0 && c.IntN(3) > 0 {
					m, next := moves[c.IntN(len(moves))], history[len(history)-1]
					r.Play(&next, &next, m)
					history = append(history, next)
					require.NoError(t, g.Play(m))
					require.Equal(t, m, g.Moves()[g.Ply()-1])
				} else {
					require.Equal(t, len(history) > 1, g.Undo())
					history = history[:max(len(history)-1, 1)]
				}
				counts := map[board.Key]int32{}
				for i := range history {
					counts[history[i].Key()]++
				}
				require.Equal(t, history[len(history)-1], *g.Position())
				require.Equal(t, len(history)-1, g.Ply())
				require.Len(t, g.occurrences, len(counts))
				require.EqualValues(t, counts[g.Position().Key()], g.Occurrences(g.Position().Key()))
			}
			assert.Equal(t, history[0], *g.Start())
		})
	}
}

func TestUndoTakesBackARepetition(t *testing.T) {
	g := setUp(t, Chess(), "", strings.Fields(knightsOutAndBack)...)
	assert.Equal(t, []board.Key{g.Start().Key()}, g.Repeated())
	require.NoError(t, g.PlayText(strings.Fields(knightsOutAndBack)...))
	assert.Equal(t, Repetition, g.Result().Reason())
	for range 4 {
		g.Undo()
	}
	assert.False(t, g.Result().Over())
	g.Undo()
	assert.Empty(t, g.Repeated())
}

func TestClonesAndCopiesAreIndependent(t *testing.T) {
	g := setUp(t, Chess(), "", strings.Fields(strings.Repeat(knightsOutAndBack, checkpointSpacing/4))...)
	fen, moves, clone := g.FEN(), g.Moves(), g.Clone()
	assert.Equal(t, g.Result(), clone.Result())

	clone.Undo()
	require.NoError(t, clone.PlayText("e7e5"))
	g.Position().Remove(0)
	g.Start().Remove(0)
	g.Moves()[0] = board.Pass

	require.NoError(t, g.PlayText("e2e4"))
	g.Undo()
	assert.Equal(t, fen, g.FEN())
	assert.Equal(t, moves, g.Moves())
	assert.Equal(t, 1+checkpointSpacing/4, g.Occurrences(g.Start().Key()))
}

func TestARefusedListChangesNothing(t *testing.T) {
	g := setUp(t, Chess(), "", strings.Fields(knightsOutAndBack)...)
	before := g.Clone()
	err := g.PlayText(strings.Fields(strings.Repeat(knightsOutAndBack, 40) + "e2e5 e7e5")...)
	require.ErrorContains(t, err, "move 161, e2e5: a pawn cannot go from e2 to e5")
	assert.Equal(t, before, g.Clone())
}

func TestARefusedMoveIsEchoedOnOneShortLine(t *testing.T) {
	g := NewGame(Chess())
	assert.ErrorContains(t, g.PlayText("e2\ne4"), `move 1, e2 e4: this is not a move`)
	assert.ErrorContains(t, g.PlayText("\x1b[2J"), `move 1, ?[2J: this is not a move`)
	assert.Less(t, len(g.PlayText(strings.Repeat("é", 1<<20)).Error()), 200)
}

func TestPlayRefusesAnyOtherValue(t *testing.T) {
	for r, c := range everyVariant(t) {
		t.Run(r.Name(), func(t *testing.T) {
			g := NewGame(r)
			for range 2000 {
				if m := board.Move(c.Uint32() >> c.IntN(32)); !r.IsLegal(g.Position(), m) {
					require.ErrorIs(t, g.Play(m), ErrIllegalMove)
				}
			}
			assert.Equal(t, r.StartFEN(), g.FEN())
		})
	}
}

func TestPlayExplainsAMoveOfAnotherPosition(t *testing.T) {
	m, err := ParseMove(Chess(), setUp(t, Chess(), "", "e2e4").Position(), "e7e5")
	require.NoError(t, err)
	assert.EqualError(t, NewGame(Chess()).Play(m), "the pawn on e7 is Black's, and it is White's turn")
}

func TestAHundredThousandMoves(t *testing.T) {
	g := setUp(t, Chess(), "", strings.Fields(strings.Repeat(knightsOutAndBack, 25_000))...)
	assert.Equal(t, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 100000 50001", g.FEN())
	assert.Equal(t, 25_001, g.Occurrences(g.Start().Key()))
}

func TestResultNamesTheWinner(t *testing.T) {
	winner, decisive := setUp(t, Chess(), "", "f2f3", "e7e5", "g2g4", "d8h4").Result().Winner()
	assert.True(t, decisive)
	assert.Equal(t, board.Black, winner)

	for _, undecided := range []Result{{}, setUp(t, Chess(), "4k3/8/8/8/8/8/8/4K3").Result()} {
		_, decisive = undecided.Winner()
		assert.False(t, decisive, undecided)
	}
}
