package elo

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// arena simulates pairs of games at a known difference in strength. Half of its
// openings are fair, and the others favour one colour, which ties a pair's
// games together.
type arena struct {
	elo    float64
	draws  float64 // the chance of a draw
	bias   float64 // what a lopsided opening adds to its colour's expected score
	random *rand.Rand
}

func newArena(elo, draws, bias float64) *arena {
	return &arena{elo, draws, bias, rand.New(rand.NewPCG(1, 2))}
}

func (a *arena) pair() (halfPoints int) {
	bias := a.bias * float64(a.random.IntN(2))
	for _, expected := range []float64{ToScore(a.elo) + bias, ToScore(a.elo) - bias} {
		if luck := a.random.Float64(); luck < a.draws {
			halfPoints++
		} else if luck < expected+a.draws/2 {
			halfPoints += 2
		}
	}
	return halfPoints
}

// The expected values were worked out apart from this package, in Python.
func TestKnownValues(t *testing.T) {
	s := Sample{10, 40, 100, 60, 20}
	e := s.Estimate()
	assert.InDelta(t, 30.28829, e.Elo, 0.001)
	assert.InDelta(t, 8.55919, e.Low, 0.001)
	assert.InDelta(t, 52.25665, e.High, 0.001)
	assert.InDelta(t, 0.99688, e.LOS, 0.00001)
	test := SPRT{Elo0: 0, Elo1: 10, Alpha: 0.05, Beta: 0.05}
	assert.InDelta(t, 2.01650, test.LLR(s), 0.001)
	lower, upper := test.Bounds()
	assert.InDelta(t, -math.Log(19), lower, 1e-9)
	assert.InDelta(t, math.Log(19), upper, 1e-9)
}

func TestSamplesWithoutVariance(t *testing.T) {
	wins, draws := Sample{0, 0, 0, 0, 200}, Sample{0, 0, 200, 0, 0}
	assert.True(t, math.IsInf(wins.Estimate().Elo, 1))
	assert.InDelta(t, FromScore(math.Pow(0.025, 1.0/200)), wins.Estimate().Low, 1e-6)
	assert.Less(t, Sample{1, 0, 0}.Estimate().LOS, 0.5)
	assert.Positive(t, draws.Estimate().High)
	assert.InDelta(t, -draws.Estimate().High, draws.Estimate().Low, 1e-6)

	test := SPRT{Elo0: 0, Elo1: 10, Alpha: 0.05, Beta: 0.05}
	assert.InDelta(t, 200*math.Log(2*ToScore(10)), test.LLR(wins), 1e-6)
	assert.Equal(t, AcceptH1, test.Verdict(wins))
	assert.Equal(t, AcceptH0, test.Verdict(draws))
	assert.Equal(t, Undecided, test.Verdict(Sample{0, 0, 0, 0, 3}))
	assert.Equal(t, Undecided, test.Verdict(make(Sample, 5)))
}

func TestIntervalCoversTheTruth(t *testing.T) {
	const matches, pairs = 4000, 100
	for _, a := range []*arena{newArena(0, 0.6, 0), newArena(30, 0.3, 0.25), newArena(-100, 0, 0.35)} {
		covered := 0.0
		for range matches {
			s := make(Sample, 5)
			for range pairs {
				s[a.pair()]++
			}
			if e := s.Estimate(); e.Low <= a.elo && a.elo <= e.High {
				covered++
			}
		}
		t.Logf("Elo %g, draws %g, bias %g: coverage %.1f%%", a.elo, a.draws, a.bias, 100*covered/matches)
		assert.InDelta(t, 0.95, covered/matches, 0.012)
	}
}

func TestSequentialTestKeepsItsErrorRates(t *testing.T) {
	const matches = 1000
	test := SPRT{Elo0: 0, Elo1: 30, Alpha: 0.05, Beta: 0.05}
	for truth, mistake := range map[float64]Verdict{test.Elo0: AcceptH1, test.Elo1: AcceptH0} {
		a, mistakes := newArena(truth, 0.3, 0.25), 0.0
		for range matches {
			s, verdict := make(Sample, 5), Undecided
			for ; verdict == Undecided; verdict = test.Verdict(s) {
				s[a.pair()]++
			}
			if verdict == mistake {
				mistakes++
			}
		}
		t.Logf("Elo %g: %s in %.1f%%", truth, mistake, 100*mistakes/matches)
		assert.InDelta(t, 0.05, mistakes/matches, 0.02)
	}
}

func TestReadSPRT(t *testing.T) {
	var test SPRT
	require.NoError(t, test.UnmarshalText([]byte("[-5, 0.5]")))
	assert.Equal(t, SPRT{Elo0: -5, Elo1: 0.5, Alpha: 0.05, Beta: 0.05}, test)
	require.NoError(t, test.UnmarshalText([]byte("0,10,0.01,0.1")))
	assert.Equal(t, SPRT{Elo0: 0, Elo1: 10, Alpha: 0.01, Beta: 0.1}, test)
	for _, text := range []string{"", "5", "5,5", "10,0", "0,nan", "0,inf", "0,5,0.1", "0,5,0,0.1", "0,5,0.1,0.5"} {
		assert.ErrorContains(t, test.UnmarshalText([]byte(text)), "not a test", text)
	}
}

func FuzzReadSPRT(f *testing.F) {
	f.Add("0,10,0.05,0.1")
	f.Fuzz(func(t *testing.T, text string) {
		var test SPRT
		if test.UnmarshalText([]byte(text)) == nil {
			assert.False(t, math.IsNaN(test.LLR(Sample{1, 0, 2, 0, 0})))
		}
	})
}
