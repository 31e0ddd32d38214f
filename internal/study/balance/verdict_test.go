package balance

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"conjure/eval"
)

func TestTheIntervalHoldsTheTruthNineteenTimesInTwenty(t *testing.T) {
	const games, trials = 60, 4000
	random := rand.New(rand.NewPCG(1, 1))
	for _, odds := range [][2]float64{{0.4, 0.2}, {0.05, 0.9}, {0.95, 0.02}} {
		held := 0
		for range trials {
			var score, draws float64
			for range games {
				if luck := random.Float64(); luck < odds[0] {
					score++
				} else if luck < odds[0]+odds[1] {
					score, draws = score+0.5, draws+1
				}
			}
			if low, high := interval(score/games, draws/games, games); low <= odds[0]+odds[1]/2 && odds[0]+odds[1]/2 <= high {
				held++
			}
		}
		assert.Greater(t, float64(held)/trials, 0.94, odds)
	}
	low, high := interval(0.5, 0.2, 400)
	assert.InDelta(t, 0.088, high-low, 0.001, "and is no wider than it need be")
}

// judged returns a budget of distinct games.
func judged(wins, draws, losses, unfinished int) Budget {
	games := wins + draws + losses
	b := Budget{Tally: Tally{games, wins, draws, losses, (float64(wins) + float64(draws)/2) / float64(max(games, 1))}, Unfinished: unfinished, Distinct: games}
	b.judge()
	return b
}

func TestRepeatedGamesAreNoEvidence(t *testing.T) {
	b := judged(200, 0, 0, 0)
	assert.Equal(t, "favours White, lively", b.Verdict)
	b.Distinct = 2
	b.judge()
	assert.Equal(t, "too few games to tell, repetitive", b.Verdict)
}

func TestUnfinishedGamesAreNoEvidence(t *testing.T) {
	assert.Equal(t, "no game finished", judged(0, 0, 0, 200).Verdict)
	assert.Equal(t, "fair, drawish", judged(10, 180, 10, 5).Verdict)
	assert.Equal(t, "too few games to tell", judged(10, 180, 10, 200).Verdict)
	assert.Equal(t, "favours White, lively", judged(150, 0, 0, 50).Verdict, "whatever becomes of the rest")
}

func TestAVerdictMustHoldAtEveryBudget(t *testing.T) {
	even, dull, won := judged(190, 20, 190, 0), judged(10, 180, 10, 0), judged(150, 10, 40, 0)
	assert.Equal(t, "fair, lively", verdict([]Budget{even, even, even}, 30))
	assert.Equal(t, "fair", verdict([]Budget{even, even, dull}, 0))
	assert.Equal(t, "unsettled, lively", verdict([]Budget{even, even, won}, 0))
	assert.Equal(t, "unsettled, lively", verdict([]Budget{even, even, even}, 300), "the deep search knows better")
	assert.Equal(t, "favours White, lively", verdict([]Budget{won, won, won}, 300))
	assert.Equal(t, "unsettled, lively", verdict([]Budget{won, won, won}, -eval.WinIn(8)))
}
