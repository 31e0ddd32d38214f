package tune

import (
	"math"
	"math/rand/v2"

	"conjure/search/engine"
)

// lag is how many trials may be under way at once. A trial's values take in the results of all earlier trials but the last
// lag - 1, so neither the order in which trials end nor the number of cores changes the outcome.
const lag = 64

// spsa is simultaneous perturbation stochastic approximation. A trial moves every parameter
// a step up or down at random, plays that against the opposite, and shifts all towards the winner.
type spsa struct {
	tunables []engine.Tunable
	seed     uint64
	rate     float64
	trials   int
	values   []float64
	updates  int // the trials whose results are in the values
}

func newSPSA(tunables []engine.Tunable, seed uint64, rate float64, trials int) *spsa {
	s := &spsa{tunables: tunables, seed: seed, rate: rate, trials: trials}
	for _, t := range tunables {
		s.values = append(s.values, float64(t.Value))
	}
	return s
}

// perturbation returns a trial's direction, 1 or -1, for each parameter, and the generator of its other random numbers.
func (s *spsa) perturbation(trial int) ([]float64, *rand.Rand) {
	random, signs := rand.New(rand.NewPCG(s.seed, uint64(trial))), make([]float64, len(s.tunables))
	for i := range signs {
		signs[i] = float64(2*random.IntN(2) - 1)
	}
	return signs, random
}

// contestants returns the values of both sides in a trial. They are rounded at random, so that a fractional value is right
// on average.
func (s *spsa) contestants(trial int) (sides [2][]int) {
	signs, random := s.perturbation(trial)
	for i, t := range s.tunables {
		step, dither := signs[i]*float64(t.Step), random.Float64()
		for side, value := range [2]float64{s.values[i] + step, s.values[i] - step} {
			sides[side] = append(sides[side], min(max(int(math.Floor(value+dither)), t.Min), t.Max))
		}
	}
	return sides
}

// update applies the next trial's result, which is the first side's wins less its losses. The learning rate falls to a fifth
// over the run, so that the values first travel and then settle.
func (s *spsa) update(lead int) {
	signs, _ := s.perturbation(s.updates)
	rate := s.rate * (1 - 0.8*float64(s.updates)/float64(s.trials))
	for i, t := range s.tunables {
		s.values[i] = min(max(s.values[i]+rate*float64(lead*t.Step)*signs[i], float64(t.Min)), float64(t.Max))
	}
	s.updates++
}

// result returns the tunables with their present values.
func (s *spsa) result() []engine.Tunable {
	result := make([]engine.Tunable, len(s.tunables))
	for i, t := range s.tunables {
		t.Value = int(math.Round(s.values[i]))
		result[i] = t
	}
	return result
}
