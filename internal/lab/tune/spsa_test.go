package tune

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/lab/elo"
	"conjure/search/engine"
)

func TestSPSAFindsThePeakThroughNoisyGames(t *testing.T) {
	const trials = 20_000
	tunables := []engine.Tunable{{Name: "Up", Value: 100, Max: 400, Step: 20}, {Name: "Down", Value: 9, Max: 20, Step: 1}, {Name: "Capped", Max: 30, Step: 10}}
	peaks, random := []int{200, 4, 90}, rand.New(rand.NewPCG(1, 2))
	strength := func(values []int) (total float64) {
		for i, value := range values {
			require.True(t, value >= tunables[i].Min && value <= tunables[i].Max)
			steps := float64(value-peaks[i]) / float64(tunables[i].Step)
			total -= 3 * steps * steps
		}
		return total
	}
	s := newSPSA(tunables, 1, 0.005, trials)
	for trial := range trials {
		sides, lead := s.contestants(trial), -2
		for range 2 {
			if random.Float64() < elo.ToScore(strength(sides[0])-strength(sides[1])) {
				lead += 2
			}
		}
		s.update(lead)
	}
	for i, want := range []int{200, 4, 30} {
		assert.InDelta(t, want, s.result()[i].Value, float64(tunables[i].Step), tunables[i].Name)
	}
}
