package loop

import (
	"fmt"
	"time"
)

// Generation is one round of playing, training and gating. The folder's state has its JSON.
type Generation struct {
	// Number counts from 1. Generation 0 is what the folder began with.
	Number int `json:"number"`
	// Parent is the generation that was the best when this one began.
	Parent int    `json:"parent"`
	Seed   uint64 `json:"seed"`
	Recipe Recipe `json:"recipe"`
	// Seconds is the processor time that it has had.
	Seconds float64 `json:"seconds"`

	// Played is nil until the self-play has ended, and Gate until the match has.
	Played *Played `json:"played,omitempty"`
	// Sources lists the names and sizes of the data files that its training began with.
	Sources string `json:"sources,omitempty"`
	Gate    *Gate  `json:"gate,omitempty"`
}

// Played counts a generation's self-play.
type Played struct {
	Games     int `json:"games"`
	Positions int `json:"positions"`
}

// Gate is a generation's match against its parent. Elo lies between Low and High with 95% confidence.
type Gate struct {
	Games int     `json:"games"`
	Elo   float64 `json:"elo"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// promoted reports whether the generation took its parent's place.
func (g *Generation) promoted() bool { return g.Gate != nil && g.Gate.Elo > 0 }

// String sums up a finished generation in a line.
func (g *Generation) String() string {
	verdict := "dropped"
	if g.promoted() {
		verdict = "kept"
	}
	return fmt.Sprintf("generation %d: %d games, %d positions; %s in %d games against generation %d: %s; %.2f core-hours",
		g.Number, g.Played.Games, g.Played.Positions, g.Gate.describeElo(), g.Gate.Games, g.Parent, verdict, g.Seconds/time.Hour.Seconds())
}

// describeElo gives the Elo and its interval, leaving out any figure that only stands for infinity.
func (g *Gate) describeElo() string {
	switch {
	case g.Elo == maxElo:
		return "all the points"
	case g.Elo == -maxElo:
		return "no point"
	case g.Low == -maxElo || g.High == maxElo:
		return fmt.Sprintf("%+.0f Elo", g.Elo)
	default:
		return fmt.Sprintf("%+.0f Elo (%+.0f to %+.0f)", g.Elo, g.Low, g.High)
	}
}
