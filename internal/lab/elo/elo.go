// Package elo turns match results into a difference in strength, with its
// uncertainty, and into the verdict of a sequential test. Ratings are logistic:
// a lead of 400 expects ten points for each of the opponent's.
package elo

import "math"

const (
	// tail is the chance that the truth lies beyond one end of an interval.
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
	// Superiority is the likelihood, from 0 to 1, that the difference is positive.
	Superiority float64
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
		// No score lies there, so the margin is taken to the scale of Elo by its slope at the mean: the delta method.
		return FromScore(mean) + margin*eloPerLogit/(mean*(1-mean))
	}
	return Estimate{
		Elo: FromScore(mean), Low: end(-quantile * standardError), High: end(quantile * standardError),
		Superiority: math.Erfc((0.5-mean)/standardError/math.Sqrt2) / 2,
	}
}

// unanimous rates n trials that all had one score. They show no variance, but
// still bound how common other outcomes can be.
func unanimous(score, n float64) Estimate {
	unseen, luck := 1-math.Pow(tail, 1/n), math.Pow(0.5, n+1)
	e := Estimate{Elo: FromScore(score), Low: FromScore(score * (1 - unseen)), High: FromScore(score + (1-score)*unseen), Superiority: 0.5}
	if score > 0.5 {
		e.Superiority = 1 - luck
	} else if score < 0.5 {
		e.Superiority = luck
	}
	return e
}

// FromScore returns the lead that expects a share of the points.
func FromScore(score float64) float64 {
	score = min(max(score, 0), 1)
	return 400 * math.Log10(score/(1-score))
}

// ToScore returns the share of the points that a lead expects.
func ToScore(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }

// eloPerDeviation makes normalized Elo agree with Elo in a level match without draws.
const eloPerDeviation = 800 / math.Ln10

// gamesPerTrial is 2 for pairs and 1 for single games.
func (s Sample) gamesPerTrial() float64 { return float64(len(s)-1) / 2 }

// Normalized returns the lead in standard deviations of one game, on the scale of
// Elo. Unlike Elo, it tells how many games show the lead, whatever the draws and the book.
// Trials that all have one score show no deviation, and so give no finite interval.
func (s Sample) Normalized() Estimate {
	n := float64(s.Size())
	mean, squares := s.moments()
	e := Estimate{Superiority: s.Estimate().Superiority}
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
