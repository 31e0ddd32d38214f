package balance

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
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

func TestRepeatedGamesAreNoEvidence(t *testing.T) {
	f := Finding{Tally: Tally{Games: 200, WhiteWins: 200, WhiteScore: 1}, Distinct: 2, lengths: []int{9}}
	f.conclude()
	assert.Equal(t, "too few games to tell, repetitive", f.Verdict)
	f.Distinct = 200
	f.conclude()
	assert.Equal(t, "favours White, lively", f.Verdict)
}
