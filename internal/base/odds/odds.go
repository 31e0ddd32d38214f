// Package odds turns a score into the chances of a win, a draw and a loss.
package odds

import "math"

// Model is two logistic curves, one for a win and its mirror image for a loss. Both numbers are in centipawns.
type Model struct {
	// Lead is the score at which half the games are won.
	Lead float64
	// Spread is the rise in score that multiplies the odds of a win by e.
	Spread float64
}

// Chances returns the shares of wins, draws and losses.
func (m Model) Chances(score int) [3]float64 {
	win := func(score float64) float64 { return 1 / (1 + math.Exp((m.Lead-score)/m.Spread)) }
	wins, losses := win(float64(score)), win(-float64(score))
	return [3]float64{wins, max(1-wins-losses, 0), losses}
}

// Sample counts, by the mover's score, the games that it has gone on to win, draw and lose.
type Sample map[int][3]int

// Fit returns the maximum-likelihood model for a sample, to the nearest centipawn.
func Fit(sample Sample) Model {
	logLoss := func(m Model) (sum float64) {
		for score, counts := range sample {
			for outcome, chance := range m.Chances(score) {
				const epsilon = 1e-4 // keeps one freak result from outweighing the rest
				sum -= float64(counts[outcome]) * math.Log(chance+epsilon)
			}
		}
		return sum
	}
	const maxParameter, minGain = 4000, 1e-6
	best := Model{128, 128}
	for step, least := 64.0, logLoss(best); step >= 1; {
		before := best
		for _, way := range [][2]float64{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			m := Model{before.Lead + step*way[0], before.Spread + step*way[1]}
			if m.Lead < 0 || m.Spread < 1 || max(m.Lead, m.Spread) > maxParameter {
				continue
			}
			if s := logLoss(m); s < least-minGain {
				best, least = m, s
			}
		}
		if best == before {
			step /= 2
		}
	}
	return best
}
