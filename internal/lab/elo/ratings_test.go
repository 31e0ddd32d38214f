package elo

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRatingsAllowForTheOpponents(t *testing.T) {
	// Each scores 75% against the next, and the last two have met nobody else.
	ratings := Fit(5, []Duel{{0, 1, Sample{10, 0, 30}}, {2, 1, Sample{0, 10, 0, 0, 0}}, {3, 4, Sample{0, 0, 4}}})
	for player, want := range []float64{FromScore(0.75), 0, -FromScore(0.75), FromScore(0.9) / 2, -FromScore(0.9) / 2} {
		assert.InDelta(t, want, ratings[player].Elo, 1e-3)
		assert.Equal(t, 1+player/3, ratings[player].Group)
		assert.Equal(t, player >= 3, ratings[player].Tempered)
	}
}

// tournament plays games, a third of them drawn, between each player and the next few.
func tournament(random *rand.Rand, truth []float64, neighbours, games int) (duels []Duel) {
	for first := range truth {
		for second := first + 1; second < min(first+1+neighbours, len(truth)); second++ {
			sample, win := Sample{0, 0, 0}, ToScore(truth[first]-truth[second])-1.0/6
			for range games {
				switch luck := random.Float64(); {
				case luck < win:
					sample[2]++
				case luck < win+1.0/3:
					sample[1]++
				default:
					sample[0]++
				}
			}
			duels = append(duels, Duel{first, second, sample})
		}
	}
	return duels
}

func TestJointIntervalsHoldTheTruth(t *testing.T) {
	const tournaments = 1000
	random, truth, held := rand.New(rand.NewPCG(1, 2)), []float64{120, 10, -30, -100}, 0
	for range tournaments {
		for player, r := range Fit(len(truth), tournament(random, truth, 2, 100)) {
			if r.Low < truth[player] && truth[player] < r.High {
				held++
			}
		}
	}
	share := float64(held) / float64(tournaments*len(truth))
	t.Logf("the intervals hold %.1f%% of the true ratings", 100*share)
	assert.InDelta(t, 0.95, share, 0.015)
}

func TestManyPlayers(t *testing.T) {
	truth := make([]float64, 2*maxExactGroup)
	for _, r := range Fit(len(truth), tournament(rand.New(rand.NewPCG(1, 2)), truth, 30, 10)) {
		require.Less(t, math.Abs(r.Elo), 2.5*(r.High-r.Elo))
		require.Less(t, r.High-r.Low, 80.0)
	}
}

func TestNormalizedRatioGrowsWithTheEvidence(t *testing.T) {
	test := SPRT{Elo0: -MaxNormalized, Elo1: MaxNormalized, Normalized: true}
	for n := 1; n < 1e6; n *= 3 {
		assert.Greater(t, test.LLR(Sample{0, 0, 0, 0, 2 * n}), test.LLR(Sample{0, 0, 0, 0, n}))
		assert.Negative(t, test.LLR(Sample{0, n, 0, 0, 0}))
		assert.InDelta(t, 0, test.LLR(Sample{0, 0, n, 0, 0}), 0.01)
	}
}

func TestNormalizedRatioIsFishtests(t *testing.T) {
	narrow, wide := SPRT{Elo0: 0, Elo1: 2, Normalized: true}, SPRT{Elo0: -10, Elo1: 30, Normalized: true}
	for want, sample := range map[[2]float64]Sample{
		{2.21563, -17.36117}: {120, 2400, 5100, 2600, 140}, {0.04536, 0.79016}: {0, 3, 10, 7, 0}, {0.28843, 2.37612}: {300, 500, 340},
	} {
		assert.InDelta(t, want[0], narrow.LLR(sample), 1e-4)
		assert.InDelta(t, want[1], wide.LLR(sample), 1e-4)
	}
}
