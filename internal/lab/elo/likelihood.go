package elo

import (
	"math"
	"slices"
)

// logLikelihood returns, up to a constant, the log-likelihood of the sample
// under the likeliest distribution with a given mean.
func (s Sample) logLikelihood(mean float64) float64 {
	counts, excess := make([]float64, len(s)), make([]float64, len(s))
	for outcome, count := range s {
		counts[outcome], excess[outcome] = float64(count), s.score(outcome)-mean
	}
	_, logLikelihood := likeliest(counts, excess)
	return logLikelihood
}

// normalizedLogLikelihood is [Sample.logLikelihood] for a given normalized Elo. That
// constraint is not linear, so it is replaced by its tangent at the last
// distribution until that stays put: the method of Michel Van den Bergh.
func (s Sample) normalizedLogLikelihood(elo float64) (logLikelihood float64) {
	const unseen, rounds, settled = 1e-3, 100, 1e-10 // unseen keeps the variance above zero
	lead := elo / eloPerDeviation * math.Sqrt(s.gamesPerTrial())
	counts, excess := make([]float64, len(s)), make([]float64, len(s))
	for outcome, count := range s {
		counts[outcome] = max(float64(count), unseen)
	}
	weights := slices.Repeat([]float64{1}, len(s))
	for range rounds {
		mean, deviation := s.spread(weights)
		for outcome := range s {
			z := (s.score(outcome) - mean) / deviation
			excess[outcome] = s.score(outcome) - 0.5 - lead*deviation*(1+z*z)/2
		}
		before := logLikelihood
		if weights, logLikelihood = likeliest(counts, excess); math.Abs(logLikelihood-before) < settled {
			break
		}
	}
	return logLikelihood
}

// spread returns the mean and standard deviation of the score, for outcomes with these weights.
func (s Sample) spread(weights []float64) (mean, deviation float64) {
	var total, squares float64
	for outcome, weight := range weights {
		score := s.score(outcome)
		total, mean, squares = total+weight, mean+weight*score, squares+weight*score*score
	}
	mean /= total
	return mean, math.Sqrt(squares/total - mean*mean)
}

// likeliest returns the weights of the likeliest distribution under which the excess
// averages zero. That divides each count by 1 + λ·excess, where λ maximises the
// concave sum of the divisors' logarithms while no divisor is negative.
func likeliest(counts, excess []float64) (weights []float64, logLikelihood float64) {
	const bisections = 48
	low, high := -1/slices.Max(excess), -1/slices.Min(excess)
	for range bisections {
		lambda, slope := (low+high)/2, 0.0
		for i, count := range counts {
			slope += count * excess[i] / (1 + lambda*excess[i])
		}
		if slope > 0 {
			low = lambda
		} else {
			high = lambda
		}
	}
	for i, count := range counts {
		tilt := (low + high) / 2 * excess[i]
		weights, logLikelihood = append(weights, count/(1+tilt)), logLikelihood-count*math.Log1p(tilt)
	}
	return weights, logLikelihood
}
