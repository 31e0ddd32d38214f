package engine

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/internal/base/spec"
	"conjure/internal/testing/testenv"
	"conjure/movegen"
	"conjure/search"
	"conjure/search/proof"
)

func builtInProofs(t *testing.T) (all []*proof.Proof) {
	t.Helper()
	for _, rules := range movegen.Variants() {
		if name := BuiltInProofFile(rules); name != "" {
			file, err := proofFile(name)
			require.NoError(t, err)
			p, err := proof.Read(bytes.NewReader(file))
			require.NoError(t, err, name)
			require.Same(t, rules, p.Rules())
			require.Equal(t, spec.Never, spec.Of(rules).Draws.Clock, "the book does not heed the move-count rule")
			all = append(all, p)
		}
	}
	require.NotEmpty(t, all)
	return all
}

func TestTheBuiltInProofsClaimWhatTheManualSays(t *testing.T) {
	proofs := builtInProofs(t)
	require.Len(t, proofs, 2)
	assert.Equal(t, []board.Position{*movegen.NewGame(movegen.Heaven()).Start()}, proofs[0].Roots())

	game := movegen.NewGame(testenv.Game("heaven-b"))
	require.NoError(t, game.PlayText("e3e7"))
	var open []string
	for _, reply := range game.LegalMoves() {
		after := game.Clone()
		require.NoError(t, after.Play(reply))
		if !slices.Contains(proofs[1].Roots(), *after.Position()) {
			open = append(open, movegen.FormatMove(game.Rules(), reply))
		}
	}
	assert.ElementsMatch(t, []string{"d7e7", "d8e7", "e8e7"}, open)
}

// The whole check is a step of its own in .ci/run.
func TestASampleOfTheBuiltInProofsHolds(t *testing.T) {
	for _, p := range builtInProofs(t) {
		_, err := p.Sample(t.Context(), 3000, 1)
		require.NoError(t, err)
	}
}

func TestADerivedGameHasNoBook(t *testing.T) {
	rules, err := movegen.Derive("stuck", movegen.Heaven(), map[string]string{"stuck": "loss"})
	require.NoError(t, err)
	e := New()
	require.NoError(t, e.SetOption("OwnBook", "true"))
	e.SetGame(movegen.NewGame(rules))
	assert.False(t, e.Variant().HasBook())
	assert.False(t, e.Search(t.Context(), search.Limits{Depth: 1}, nil).Score.IsWin())
}

func TestTheBookWinsAsItAnnouncesAgainstAnyDefence(t *testing.T) {
	random, e := rand.New(rand.NewPCG(1, 2)), New()
	require.NoError(t, e.SetOption("OwnBook", "true"))
	for _, p := range builtInProofs(t) {
		for i, roots := 0, p.Roots(); i < 30; i++ {
			game, promised := movegen.NewGameAt(p.Rules(), &roots[i%len(roots)]), 1000
			for e.SetGame(game); !game.Result().Over(); {
				result := e.Search(t.Context(), search.Limits{Depth: 1}, nil)
				moves, forced := result.Score.Mate()
				require.True(t, forced && moves > 0 && moves < promised, game.FEN())
				require.Len(t, result.PV, 2*moves-1)
				require.NoError(t, game.Play(result.Best))
				if replies := game.LegalMoves(); len(replies) > 0 && random.IntN(3) == 0 {
					require.NoError(t, game.Play(replies[random.IntN(len(replies))]))
				} else if result.Ponder != board.NoMove {
					require.NoError(t, game.Play(result.Ponder))
				}
				promised = moves
			}
			winner, decisive := game.Result().Winner()
			require.True(t, decisive && winner == game.Start().SideToMove())
		}
	}
}

func TestTheBookIsOffUnlessItIsAskedFor(t *testing.T) {
	p, e := builtInProofs(t)[0], New()
	e.SetGame(movegen.NewGameAt(p.Rules(), &p.Roots()[0]))
	e.Prepare()
	assert.False(t, e.Search(t.Context(), search.Limits{Depth: 1}, nil).Score.IsWin())
	assert.Nil(t, e.book, "it is not even read")

	require.NoError(t, e.SetOption("OwnBook", "true"))
	others := slices.DeleteFunc(e.Game().LegalMoves(), func(m board.Move) bool { return m == p.NewPlayer().Line(&p.Roots()[0])[0] })
	assert.Contains(t, others, e.Search(t.Context(), search.Limits{Depth: 1, Moves: others}, nil).Best)
}

func TestTheBookLeavesAWinThatADefenceCouldTurnIntoARepetition(t *testing.T) {
	e := New()
	require.NoError(t, e.SetOption("OwnBook", "true"))
	game, err := movegen.NewGameFromFEN(movegen.Heaven(), "***k***/**p2**/*1bnpp*/7/7/7/*1NRP1*/**PRP**/***K***[B] w - - 3 6")
	require.NoError(t, err)
	e.SetGame(game)
	require.NoError(t, game.PlayText("d3d5", "c8d8"))
	assert.Zero(t, e.Search(t.Context(), search.Limits{Depth: 1}, nil).Nodes, "a position that has occurred once is no danger")

	require.NoError(t, game.PlayText("d5d3", "d8c8", "d3d5", "c8d8"))
	result := e.Search(t.Context(), search.Limits{Depth: 8}, nil)
	assert.Positive(t, result.Nodes)
	assert.NotEqual(t, "d5d3", movegen.FormatMove(game.Rules(), result.Best), "d8c8 would draw")
}
