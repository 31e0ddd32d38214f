package balance

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"conjure/internal/base/spec"
	"conjure/internal/lab/match"
	"conjure/internal/study/review"
	"conjure/movegen"
	"conjure/search"
)

// Report is the findings of a study, and its JSON. Users keep that, so a field is never renamed or given another meaning.
type Report struct {
	Format  string    `json:"format"`
	Version int       `json:"version"`
	Method  string    `json:"method"`
	Starts  []Finding `json:"starts"`
}

// format marks both kinds of file, near their start.
const format = "conjure balance"

// Finding is about one start. Shares run from 0 to 1.
type Finding struct {
	Label      string   `json:"label"`
	Variant    string   `json:"variant"`
	Definition string   `json:"definition"`
	Changes    []string `json:"changes,omitempty"`
	FEN        string   `json:"fen"`
	Tally
	Distinct int `json:"distinct_games"`
	// Low and High are the 95% interval of White's score.
	Low      float64     `json:"white_score_low"`
	High     float64     `json:"white_score_high"`
	DrawRate float64     `json:"draw_rate"`
	Plies    Lengths     `json:"plies"`
	Endings  []Ending    `json:"endings"`
	Moves    []FirstMove `json:"first_moves"`
	Verdict  string      `json:"verdict"`

	lengths []int // sorted
}

// Tally counts games by their results.
type Tally struct {
	Games      int     `json:"games"`
	WhiteWins  int     `json:"white_wins"`
	Draws      int     `json:"draws"`
	BlackWins  int     `json:"black_wins"`
	WhiteScore float64 `json:"white_score"`
}

func (t *Tally) add(result match.Result) {
	*map[match.Result]*int{match.WhiteWins: &t.WhiteWins, match.Draw: &t.Draws, match.BlackWins: &t.BlackWins}[result]++
	t.Games++
	t.WhiteScore = (float64(t.WhiteWins) + float64(t.Draws)/2) / float64(t.Games)
}

// Lengths are those of the shortest game, of the quartiles and of the longest.
type Lengths struct {
	Least  int `json:"min"`
	Lower  int `json:"lower_quartile"`
	Median int `json:"median"`
	Upper  int `json:"upper_quartile"`
	Most   int `json:"max"`
}

// Ending counts the games that one rule has ended.
type Ending struct {
	Reason match.Reason `json:"reason"`
	Tally
}

// FirstMove is one that the search ranks high, with its score for White and the games that it began.
type FirstMove struct {
	Move       string `json:"move"`
	Centipawns int    `json:"centipawns"`
	Mate       int    `json:"mate,omitempty"`
	Tally
}

// Report sums up some of the study's games, and its surveys. It leaves out a start that has no game.
func (s *Study) Report(games []*match.Record, surveys [][]search.Info) *Report {
	report := &Report{Format: format, Version: 1, Method: s.Method(), Starts: []Finding{}}
	for i, start := range s.Starts {
		rules := start.Rules()
		f := Finding{Label: s.label(i), Variant: rules.Name(), Definition: movegen.Definition(rules), Changes: spec.Of(rules).Origin.Changes, FEN: start.FEN()}
		for _, line := range surveys[i] {
			score := review.ForWhite(line.Score, start.Position().SideToMove())
			f.Moves = append(f.Moves, FirstMove{Move: movegen.FormatMove(rules, line.PV[0]), Centipawns: score.Centipawns, Mate: score.Mate})
		}
		if f.count(slices.DeleteFunc(slices.Clone(games), func(r *match.Record) bool { return s.startOf(r.Game) != i })); f.Games > 0 {
			f.conclude()
			report.Starts = append(report.Starts, f)
		}
	}
	return report
}

// label numbers the starts of a variant that has several.
func (s *Study) label(index int) string {
	name, earlier, all := s.Starts[index].Rules().Name(), 0, 0
	for i, start := range s.Starts {
		if start.Rules().Name() == name {
			if all++; i <= index {
				earlier++
			}
		}
	}
	if all == 1 {
		return name
	}
	return fmt.Sprintf("%s (%d)", name, earlier)
}

func (f *Finding) count(games []*match.Record) {
	seen := map[string]bool{}
	for _, r := range games {
		f.add(r.Result)
		seen[strings.Join(r.Moves, " ")], f.lengths = true, append(f.lengths, len(r.Moves))
		if !slices.ContainsFunc(f.Endings, func(e Ending) bool { return e.Reason == r.Reason }) {
			f.Endings = append(f.Endings, Ending{Reason: r.Reason})
		}
		f.ending(r.Reason).add(r.Result)
		for i := range f.Moves {
			if len(r.Moves) > 0 && r.Moves[0] == f.Moves[i].Move {
				f.Moves[i].add(r.Result)
			}
		}
	}
	f.Distinct = len(seen)
}

// ending returns the games that a rule has ended, which may be none.
func (f *Finding) ending(reason match.Reason) *Ending {
	if i := slices.IndexFunc(f.Endings, func(e Ending) bool { return e.Reason == reason }); i >= 0 {
		return &f.Endings[i]
	}
	return &Ending{Reason: reason}
}

func (f *Finding) conclude() {
	slices.Sort(f.lengths)
	quartile := func(n int) int { return f.lengths[(len(f.lengths)-1)*n/4] }
	f.Plies, f.DrawRate = Lengths{quartile(0), quartile(1), quartile(2), quartile(3), quartile(4)}, float64(f.Draws)/float64(f.Games)
	slices.SortFunc(f.Endings, func(a, b Ending) int { return cmp.Or(cmp.Compare(b.Games, a.Games), cmp.Compare(a.Reason, b.Reason)) })
	f.Low, f.High = interval(f.WhiteScore, f.DrawRate, f.Distinct)
	f.Verdict = f.fairness() + ", " + f.liveliness()
}

// interval counts only the distinct games as evidence. It adds two wins and two losses, as
// Agresti and Coull do, so that games which all end alike still leave some doubt.
func interval(score, draws float64, distinct int) (low, high float64) {
	const quantile = 1.959964
	n := float64(distinct)
	mean, square := (n*score+2)/(n+4), (n*(score-draws/4)+2)/(n+4)
	margin := quantile * math.Sqrt((square-mean*mean)/(n+4))
	return max(min(mean-margin, score), 0), min(max(mean+margin, score), 1)
}

func (f *Finding) fairness() string {
	const fairLead = 0.1
	switch {
	case f.Low >= 0.5-fairLead && f.High <= 0.5+fairLead:
		return "fair"
	case f.Low > 0.5:
		return "favours White"
	case f.High < 0.5:
		return "favours Black"
	default:
		return "too few games to tell"
	}
}

func (f *Finding) liveliness() string {
	switch {
	case 2*f.Distinct < f.Games:
		return "repetitive"
	case 2*f.Draws > f.Games:
		return "drawish"
	default:
		return "lively"
	}
}
