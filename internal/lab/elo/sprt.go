package elo

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"conjure/internal/base/phrase"
)

const (
	defaultErrorRate = 0.05
	// maxHypothesis keeps expected scores clear of 0 and 1.
	maxHypothesis = 1000
	// MaxNormalized bounds a hypothesis in normalized Elo.
	MaxNormalized = 100
)

// SPRT is a sequential probability ratio test between two differences in Elo.
type SPRT struct {
	Elo0, Elo1 float64
	Alpha      float64 // the chance of accepting H1 when Elo0 is true
	Beta       float64 // the chance of accepting H0 when Elo1 is true
	// Normalized says that the differences are as [Sample.Normalized] measures them.
	Normalized bool
}

// UnmarshalText reads "ELO0,ELO1" or "ELO0,ELO1,ALPHA,BETA".
func (t *SPRT) UnmarshalText(text []byte) error {
	*t = SPRT{Alpha: defaultErrorRate, Beta: defaultErrorRate}
	fields := strings.Split(strings.Trim(string(text), "[] "), ",")
	valid := len(fields) == 2 || len(fields) == 4
	for i, value := range []*float64{&t.Elo0, &t.Elo1, &t.Alpha, &t.Beta} {
		if valid && i < len(fields) {
			var err error
			*value, err = strconv.ParseFloat(strings.TrimSpace(fields[i]), 64)
			valid = err == nil && math.Abs(*value) <= maxHypothesis
		}
	}
	if !valid || t.Elo0 >= t.Elo1 || min(t.Alpha, t.Beta) <= 0 || max(t.Alpha, t.Beta) >= 0.5 {
		return fmt.Errorf("%s is not a test; write ELO0,ELO1 in rising order within ±%d, such as 0,10, "+
			"and if you like ,ALPHA,BETA between 0 and 0.5", phrase.Quote(string(text)), maxHypothesis)
	}
	return nil
}

// Verdict is what a test has decided.
type Verdict string

// The verdicts.
const (
	Undecided Verdict = "undecided"
	AcceptH0  Verdict = "H0 accepted"
	AcceptH1  Verdict = "H1 accepted"
)

// Bounds returns the log-likelihood ratios at which the test ends.
func (t SPRT) Bounds() (lower, upper float64) {
	return math.Log(t.Beta / (1 - t.Alpha)), math.Log((1 - t.Beta) / t.Alpha)
}

// Verdict judges a sample.
func (t SPRT) Verdict(s Sample) Verdict {
	lower, upper := t.Bounds()
	switch llr := t.LLR(s); {
	case llr <= lower:
		return AcceptH0
	case llr >= upper:
		return AcceptH1
	default:
		return Undecided
	}
}

// LLR returns the generalised log-likelihood ratio of H1 to H0: each stands for
// the likeliest distribution of outcomes that has its difference. Unlike
// the normal approximation, this is sound for a few trials and without variance.
func (t SPRT) LLR(s Sample) float64 {
	if t.Normalized {
		return s.normalizedLogLikelihood(t.Elo1) - s.normalizedLogLikelihood(t.Elo0)
	}
	return s.logLikelihood(ToScore(t.Elo1)) - s.logLikelihood(ToScore(t.Elo0))
}
