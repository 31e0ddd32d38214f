package elo

import (
	"math"
	"slices"
)

// Duel is the results of two players, who are numbered from 0, from the first's side.
type Duel struct {
	First, Second int
	Sample        Sample // not empty
}

// Rating is a player's difference from the mean of its group.
type Rating struct {
	Elo, Low, High float64
	// Group numbers, from 1, the sets of players that chains of duels link.
	Group int
	// Tempered says that some players of the group scored all or none of the points against the rest, which would
	// make their ratings infinite. One draw has then been added to each of the group's duels.
	Tempered bool
}

const (
	eloPerLogit = 400 / math.Ln10
	// maxExactGroup is the largest group whose intervals also allow for the uncertainty of the opponents' ratings.
	maxExactGroup = 200
)

// Fit returns the maximum-likelihood ratings for all the duels together, in the Bradley-Terry model.
func Fit(players int, duels []Duel) []Rating {
	met := make([][]Duel, players)
	for _, d := range duels {
		reversed := slices.Clone(d.Sample)
		slices.Reverse(reversed)
		met[d.First], met[d.Second] = append(met[d.First], d), append(met[d.Second], Duel{d.Second, d.First, reversed})
	}
	ratings, groups := make([]Rating, players), 0
	for player := range players {
		if ratings[player].Group == 0 {
			groups++
			g := newGroup(met, player)
			for i, rating := range g.rate() {
				rating.Group = groups
				ratings[g.members[i]] = rating
			}
		}
	}
	return ratings
}

// group is a set of players that are connected by duels. They are numbered by their index in members.
type group struct {
	members  []int
	duels    []Duel
	tempered bool
	logits   []float64
}

func newGroup(met [][]Duel, first int) *group {
	members, place := reach(met, first, func(Sample) bool { return true })
	scoredOn, _ := reach(met, first, func(s Sample) bool { return s[0] < s.Size() })
	yieldedTo, _ := reach(met, first, func(s Sample) bool { return s[len(s)-1] < s.Size() })
	g := &group{members: members, tempered: min(len(scoredOn), len(yieldedTo)) < len(members), logits: make([]float64, len(members))}
	for _, member := range members {
		for _, d := range met[member] {
			if d.First < d.Second {
				g.duels = append(g.duels, Duel{place[d.First], place[d.Second], d.Sample})
			}
		}
	}
	return g
}

// reach lists the players that a chain of accepted duels leads to, with their places in the list.
func reach(met [][]Duel, from int, accept func(Sample) bool) (players []int, place map[int]int) {
	players, place = []int{from}, map[int]int{from: 0}
	for i := 0; i < len(players); i++ {
		for _, d := range met[players[i]] {
			if _, known := place[d.Second]; !known && accept(d.Sample) {
				players, place[d.Second] = append(players, d.Second), len(players)
			}
		}
	}
	return players, place
}

// linearise returns, at the present ratings, each player's points above those
// expected, how fast those fall as the ratings rise, and their variance.
func (g *group) linearise() (surplus []float64, slope, variance graph) {
	surplus = make([]float64, len(g.members))
	for _, d := range g.duels {
		size, expected := d.Sample.gamesPerTrial(), ToScore(eloPerLogit*(g.logits[d.First]-g.logits[d.Second]))
		mean, _ := d.Sample.moments()
		games := size * float64(d.Sample.Size())
		points := games * mean
		if g.tempered {
			games, points = games+1, points+0.5
		}
		surplus[d.First], surplus[d.Second] = surplus[d.First]+points-games*expected, surplus[d.Second]-points+games*expected
		chance := expected * (1 - expected)
		slope = append(slope, edge{d.First, d.Second, games * chance})
		// One more game without draws keeps a short run of equal results from looking certain.
		variance = append(variance, edge{d.First, d.Second, size*size*d.Sample.squaresAbout(expected) + chance})
	}
	return surplus, slope, variance
}

// rate runs Newton's method. An interval comes from the scores' own variance, and so allows for draws and pairs.
func (g *group) rate() []Rating {
	const steps, settled, longestStep = 200, 1e-7, 1.0
	n := len(g.members)
	surplus, slope, variance := g.linearise()
	for range steps {
		step := slope.solve(surplus)
		length := max(slices.Max(step), -slices.Min(step))
		if length < settled {
			break
		}
		addScaled(g.logits, min(1, longestStep/length), step)
		surplus, slope, variance = g.linearise()
	}
	ratings, slopes, variances := make([]Rating, n), slope.degrees(n), variance.degrees(n)
	for i, logit := range g.logits {
		standardError := math.Sqrt(variances[i]) / slopes[i]
		if n > 1 && n <= maxExactGroup {
			aboveMean := slices.Repeat([]float64{-1 / float64(n)}, n)
			aboveMean[i]++
			influence := slope.solve(aboveMean)
			standardError = math.Sqrt(dot(influence, variance.times(influence)))
		}
		margin := quantile * standardError
		ratings[i] = Rating{Elo: eloPerLogit * logit, Low: eloPerLogit * (logit - margin), High: eloPerLogit * (logit + margin), Tempered: g.tempered}
	}
	return ratings
}
