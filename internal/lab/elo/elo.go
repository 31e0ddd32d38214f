// Package elo turns match results into a difference in strength, with its
// uncertainty, and into the verdict of a sequential test. Ratings are logistic:
// a lead of 400 expects ten points for each of the opponent's.
package elo

import "math"

const (
	// tail is the probability that the true value lies beyond one given end of an interval.
	tail = 0.025
	// quantile is the number of standard errors that leaves that tail.
	quantile = 1.959964
)

// Sample counts independent trials by the half points scored in them: five
// counts for pairs of games (the pentanomial model), or three for single games.
type Sample []int

// Size returns the number of trials.
func (s Sample) Size() (n int) {
	for _, count := range s {
		n += count
	}
	return n
}

// score returns the share of the points that an outcome stands for.
func (s Sample) score(outcome int) float64 { return float64(outcome) / float64(len(s)-1) }

// Estimate is a difference in Elo with its 95% interval. If one side has all the
// points, the difference and one end are infinite.
type Estimate struct {
	Elo, Low, High float64
	// LOS is the likelihood of superiority: the probability, from 0 to 1, that the difference is positive.
	LOS float64
}

// Estimate rates a sample, which must not be empty.
func (s Sample) Estimate() Estimate {
	n := float64(s.Size())
	mean, squares := s.moments()
	if squares == 0 {
		return unanimous(mean, n)
	}
	standardError := math.Sqrt(squares / (n - 1) / n)
	end := func(margin float64) float64 {
		if score := mean + margin; score > 0 && score < 1 {
			return FromScore(score)
		}
		// The interval would reach past a score of 0 or 1, so the margin is converted to Elo by the slope at the mean (the delta method).
		return FromScore(mean) + margin*eloPerLogit/(mean*(1-mean))
	}
	return Estimate{
		Elo: FromScore(mean), Low: end(-quantile * standardError), High: end(quantile * standardError),
		LOS: math.Erfc((0.5-mean)/standardError/math.Sqrt2) / 2,
	}
}

// unanimous rates n trials that all had the same score. Their variance is zero, so the interval comes instead
// from how common another outcome could be without having appeared.
func unanimous(score, n float64) Estimate {
	unseen, luck := 1-math.Pow(tail, 1/n), math.Pow(0.5, n+1)
	e := Estimate{Elo: FromScore(score), Low: FromScore(score * (1 - unseen)), High: FromScore(score + (1-score)*unseen), LOS: 0.5}
	if score > 0.5 {
		e.LOS = 1 - luck
	} else if score < 0.5 {
		e.LOS = luck
	}
	return e
}

// FromScore returns the Elo difference at which the expected score, from 0 to 1, is the given one.
func FromScore(score float64) float64 {
	score = min(max(score, 0), 1)
	return 400 * math.Log10(score/(1-score))
}

// ToScore returns the expected score, from 0 to 1, at an Elo difference.
func ToScore(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }

// eloPerDeviation makes normalized Elo agree with Elo in a level match without draws.
const eloPerDeviation = 800 / math.Ln10

// gamesPerTrial is 2 for pairs and 1 for single games.
func (s Sample) gamesPerTrial() float64 { return float64(len(s)-1) / 2 }

// Normalized returns normalized Elo: the lead in standard deviations of one game, scaled to resemble Elo. It determines how many games
// are needed to show the lead, whatever the draw rate and the book. If all trials have the same score, the interval is not finite.
func (s Sample) Normalized() Estimate {
	n := float64(s.Size())
	mean, squares := s.moments()
	e := Estimate{LOS: s.Estimate().LOS}
	if mean != 0.5 {
		e.Elo = eloPerDeviation * (mean - 0.5) / math.Sqrt(squares/n*s.gamesPerTrial())
	}
	margin := quantile * eloPerDeviation / math.Sqrt(n*s.gamesPerTrial())
	if e.Low, e.High = e.Elo-margin, e.Elo+margin; squares == 0 {
		e.Low, e.High = math.Inf(-1), math.Inf(1)
	}
	return e
}

// moments returns the mean score, and the sum of the squared deviations from it.
func (s Sample) moments() (mean, squares float64) {
	for outcome, count := range s {
		mean += float64(count) * s.score(outcome)
	}
	mean /= float64(s.Size())
	return mean, s.squaresAbout(mean)
}

func (s Sample) squaresAbout(center float64) (squares float64) {
	for outcome, count := range s {
		squares += float64(count) * math.Pow(s.score(outcome)-center, 2)
	}
	return squares
}
