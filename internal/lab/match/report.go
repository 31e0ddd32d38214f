package match

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"slices"

	"conjure/board"
	"conjure/internal/lab/elo"
)

// Report holds the results and statistics of a [Tally]. Users' programs read its JSON, so a field is never renamed or given another meaning.
type Report struct {
	Games         int `json:"games"`
	DistinctGames int `json:"distinct_games"`
	// Ratings are for three engines or more, by group and best first.
	Ratings []Rating `json:"ratings,omitempty"`
	Duels   []Duel   `json:"duels"`
}

// Score counts games from one engine's side.
type Score struct {
	Games  int `json:"games"`
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

func (o outcomes) score() Score { return Score{o.games(), o[2], o[1], o[0]} }

// Figure is a number that is NaN when the games are too few to give it. In JSON, NaN and infinity are both null.
type Figure float64

var unknownFigure = Figure(math.NaN())

func (f Figure) isUnknown() bool { return math.IsNaN(float64(f)) }

func (f Figure) isFinite() bool { return !f.isUnknown() && !math.IsInf(float64(f), 0) }

// MarshalJSON implements [json.Marshaler].
func (f Figure) MarshalJSON() ([]byte, error) {
	if !f.isFinite() {
		return []byte("null"), nil
	}
	return json.Marshal(float64(f))
}

// Estimate is a difference in strength with its 95% interval.
type Estimate struct {
	Value Figure `json:"value"`
	Low   Figure `json:"low"`
	High  Figure `json:"high"`
}

func newEstimate(value, low, high float64, withhold bool) Estimate {
	if withhold {
		return Estimate{Figure(value), unknownFigure, unknownFigure}
	}
	return Estimate{Figure(value), Figure(low), Figure(high)}
}

// Rating is an engine's place in a tournament: see [elo.Rating].
type Rating struct {
	Engine string `json:"engine"`
	Score
	Elo      Estimate `json:"elo"`
	Group    int      `json:"group"`
	Tempered bool     `json:"tempered,omitempty"`
}

// Duel is the games of two engines, from the first's side.
type Duel struct {
	Engine   string `json:"engine"`
	Opponent string `json:"opponent"`
	Score
	AsWhite  Score            `json:"as_white"`
	AsBlack  Score            `json:"as_black"`
	ByReason map[Reason]Score `json:"by_reason"`

	// What follows leaves out repeats.
	DistinctGames int      `json:"distinct_games"`
	Pairs         [5]int   `json:"pairs"` // by half points
	RatedSingly   bool     `json:"rated_singly"`
	Elo           Estimate `json:"elo"`
	NormalizedElo Estimate `json:"normalized_elo"`
	LOS           Figure   `json:"los"`
	SPRT          *Test    `json:"sprt,omitempty"`
}

// Test is how a sequential test stands.
type Test struct {
	Model   string      `json:"model"` // logistic or normalized
	Elo0    float64     `json:"elo0"`
	Elo1    float64     `json:"elo1"`
	LLR     Figure      `json:"llr"`
	Lower   float64     `json:"lower"`
	Upper   float64     `json:"upper"`
	Verdict elo.Verdict `json:"verdict"`
}

// The scales on which a test's hypotheses may be.
const (
	Logistic   = "logistic"
	Normalized = "normalized"
)

// Report returns the figures as they stand.
func (t *Tally) Report() *Report {
	report := &Report{Games: t.games, DistinctGames: t.distinct}
	pairings := slices.SortedFunc(maps.Keys(t.duels), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
	for _, engines := range pairings {
		report.Duels = append(report.Duels, t.duel(engines))
	}
	if len(t.names) > 2 {
		report.Ratings = t.ratings(pairings)
	}
	return report
}

func (t *Tally) duel(engines [2]int) Duel {
	s := t.duels[engines]
	logistic, normalized, withhold := s.sample().Estimate(), s.sample().Normalized(), s.tooRepetitive()
	d := Duel{
		Engine: t.names[engines[0]], Opponent: t.names[engines[1]], Score: s.total.score(),
		AsWhite: s.byColor[board.White].score(), AsBlack: s.byColor[board.Black].score(), ByReason: map[Reason]Score{},
		DistinctGames: s.distinct.games(), Pairs: s.pairs, RatedSingly: s.ratedSingly(), LOS: Figure(logistic.LOS),
		Elo:           newEstimate(logistic.Elo, logistic.Low, logistic.High, withhold),
		NormalizedElo: newEstimate(normalized.Elo, normalized.Low, normalized.High, withhold),
	}
	for reason, outcomes := range s.byReason {
		d.ByReason[cmp.Or(reason, "unknown")] = outcomes.score()
	}
	if withhold {
		d.LOS = unknownFigure
	}
	if test := t.test; test != nil {
		d.SPRT = &Test{Model: Logistic, Elo0: test.Elo0, Elo1: test.Elo1, LLR: Figure(test.LLR(s.sample())), Verdict: t.verdict(s)}
		if d.SPRT.Lower, d.SPRT.Upper = test.Bounds(); test.Normalized {
			d.SPRT.Model = Normalized
		}
	}
	return d
}

func (t *Tally) ratings(pairings [][2]int) (ratings []Rating) {
	var duels []elo.Duel
	entries := make([]struct {
		total            outcomes
		distinct, trials int
	}, len(t.names))
	for _, engines := range pairings {
		s := t.duels[engines]
		duels = append(duels, elo.Duel{First: engines[0], Second: engines[1], Sample: s.sample()})
		for _, engine := range engines {
			entries[engine].distinct += s.distinct.games()
			entries[engine].trials += s.sample().Size()
		}
		for scored, games := range s.total {
			entries[engines[0]].total[scored] += games
			entries[engines[1]].total[2-scored] += games
		}
	}
	for engine, r := range elo.Fit(len(t.names), duels) {
		if e := entries[engine]; e.trials > 0 {
			estimate := newEstimate(r.Elo, r.Low, r.High, e.distinct < e.total.games() && e.trials < minSamples)
			ratings = append(ratings, Rating{t.names[engine], e.total.score(), estimate, r.Group, r.Tempered})
		}
	}
	slices.SortStableFunc(ratings, func(a, b Rating) int { return cmp.Or(a.Group-b.Group, cmp.Compare(b.Elo.Value, a.Elo.Value)) })
	return ratings
}
