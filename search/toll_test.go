package search

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/eval"
	"conjure/movegen"
	"conjure/search/internal/tuning"
)

func TestAWindowHoldsTheSameScoresBeforeAndAfterAToll(t *testing.T) {
	const amount, span = toll(3), 8
	for bound := eval.Score(-span); bound <= span; bound++ {
		alpha, beta := amount.window(bound, bound)
		for score := eval.Score(-2 * span); score <= 2*span; score++ {
			require.Equal(t, amount.apply(score) <= bound, score <= alpha, "%d against alpha %d", score, bound)
			require.Equal(t, amount.apply(score) >= bound, score >= beta, "%d against beta %d", score, bound)
		}
	}
}

func TestWithTollsTheWinThatLeavesLessChoiceIsPreferred(t *testing.T) {
	// A quiet move mates in two, but leaves Black many replies. Checks take a move more, and leave one each.
	rules := movegen.Chess()
	game, err := movegen.NewGameFromFEN(rules, "1k6/2R5/2K5/2R5/8/3p4/4p3/8 w")
	require.NoError(t, err)
	search := func(amount int) Result {
		parameters := tuning.For(rules)
		parameters.Toll = amount
		return New(rules, func() eval.Evaluator { return eval.Handcrafted(rules) }, &parameters).Search(t.Context(), game, Limits{Depth: 12}, nil)
	}
	quickest, cheapest := search(0), search(40)
	assert.Equal(t, eval.WinIn(3), quickest.Score)
	assert.Equal(t, "c5b5", movegen.FormatMove(rules, cheapest.Best))
	assert.EqualValues(t, 2*(40*logarithm(2)/256), tuning.TollWin-cheapest.Score)
}
