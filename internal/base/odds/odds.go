// Package odds turns a score into the chances of a win, a draw and a loss.
package odds

import "math"

// Model is two logistic curves, one for a win and its mirror image for a loss. Both numbers are in centipawns.
type Model struct {
	// Lead is the score at which half the games are won.
	Lead float64
	// Spread is how much more makes the odds of a win e times as good.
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

// Fit returns the model that makes a sample likeliest, to a centipawn.
func Fit(sample Sample) Model {
	surprise := func(m Model) (sum float64) {
		for score, counts := range sample {
			for outcome, chance := range m.Chances(score) {
				const fluke = 1e-4 // keeps one freak result from outweighing the rest
				sum -= float64(counts[outcome]) * math.Log(chance+fluke)
			}
		}
		return sum
	}
	const widest, leastGain = 4000, 1e-6
	best := Model{128, 128}
	for step, least := 64.0, surprise(best); step >= 1; {
		before := best
		for _, way := range [][2]float64{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			m := Model{before.Lead + step*way[0], before.Spread + step*way[1]}
			if m.Lead < 0 || m.Spread < 1 || max(m.Lead, m.Spread) > widest {
				continue
			}
			if s := surprise(m); s < least-leastGain {
				best, least = m, s
			}
		}
		if best == before {
			step /= 2
		}
	}
	return best
}
