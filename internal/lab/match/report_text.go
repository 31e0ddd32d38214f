package match

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"conjure/internal/base/phrase"
	"conjure/internal/lab/elo"
)

const scoreHeadings = "games\twins\tdraws\tlosses\tscore"

// cells returns a row of a table under scoreHeadings.
func (s Score) cells() string {
	share := "-"
	if s.Games > 0 {
		share = fmt.Sprintf("%.1f%%", 50*float64(2*s.Wins+s.Draws)/float64(s.Games))
	}
	return fmt.Sprintf("%d\t%d\t%d\t%d\t%s", s.Games, s.Wins, s.Draws, s.Losses, share)
}

// signed returns a difference in Elo, which must be finite.
func (f Figure) signed() string {
	if math.Abs(float64(f)) < 0.05 {
		f = 0 // and not -0.0
	}
	return fmt.Sprintf("%+.1f", float64(f))
}

func (e Estimate) interval() string {
	if !e.Low.isFinite() || !e.High.isFinite() {
		return "-"
	}
	return e.Low.signed() + " to " + e.High.signed()
}

// String returns the value with its interval, or as much of them as the games have shown.
func (e Estimate) String() string {
	switch {
	case e.Low.isFinite() && e.High.isFinite():
		return fmt.Sprintf("%s (95%% interval %s)", e.Value.signed(), e.interval())
	case e.Low.isFinite():
		return "at least " + e.Low.signed() + ", with every game won"
	case e.High.isFinite():
		return "at most " + e.High.signed() + ", with every game lost"
	case e.Value.isFinite():
		return e.Value.signed()
	default:
		return "not known, since the results do not vary"
	}
}

// Brief returns the first engine's score in a few words.
func (t *Tally) Brief() string {
	var total outcomes
	for opponent := range t.names {
		if s := t.duels[[2]int{0, opponent}]; s != nil {
			total = outcomes{total[0] + s.total[0], total[1] + s.total[1], total[2] + s.total[2]}
		}
	}
	if total.games() == 0 {
		return ""
	}
	text := fmt.Sprintf("%s +%d -%d =%d", phrase.Safe(t.names[0]), total[2], total[0], total[1])
	if len(t.names) == 2 {
		sample := t.duels[[2]int{0, 1}].sample()
		if lead := Figure(sample.Estimate().Elo); lead.isFinite() {
			text += ", Elo " + lead.signed()
		}
		if t.test != nil {
			text += fmt.Sprintf(", LLR %.2f", t.test.LLR(sample))
		}
	}
	if t.distinct < t.games {
		text += fmt.Sprintf(", %d distinct", t.distinct)
	}
	return text
}

// String returns a tournament's table, if it is one, and the details of each duel.
func (r *Report) String() string {
	if r.Games == 0 {
		return "No game has been played.\n"
	}
	var text strings.Builder
	if r.Ratings != nil {
		r.writeRanking(&text)
	}
	for _, d := range r.Duels {
		d.writeScores(&text)
		d.writeStatistics(&text)
	}
	return strings.TrimPrefix(text.String(), "\n")
}

func writeTable(text *strings.Builder, rows []string) {
	table := tabwriter.NewWriter(text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\n"+strings.Join(rows, "\n"))
	_ = table.Flush() // a Builder takes everything
}

// writeRanking writes a table for each group.
func (r *Report) writeRanking(text *strings.Builder) {
	rows := []string{"rank\tengine\t" + scoreHeadings + "\tElo\t95% interval"}
	for i, rating := range r.Ratings {
		rows = append(rows, fmt.Sprintf("%d\t%s\t%s\t%s\t%s",
			len(rows), phrase.Safe(rating.Engine), rating.cells(), rating.Elo.Value.signed(), rating.Elo.interval()))
		if i+1 < len(r.Ratings) && r.Ratings[i+1].Group == rating.Group {
			continue
		}
		writeTable(text, rows)
		if rows = rows[:1]; rating.Tempered {
			text.WriteString("Some have won all or nothing against the rest, so each duel is rated with one more draw.\n")
		}
	}
	if r.Ratings[0].Group != r.Ratings[len(r.Ratings)-1].Group {
		text.WriteString("No game links these tables, so their ratings cannot be compared.\n")
	}
}

func (d *Duel) writeScores(text *strings.Builder) {
	rows := []string{
		phrase.Safe(d.Engine+" vs "+d.Opponent) + "\t" + scoreHeadings,
		"  total\t" + d.cells(),
		"  as White\t" + d.AsWhite.cells(),
		"  as Black\t" + d.AsBlack.cells(),
	}
	for _, reason := range slices.Sorted(maps.Keys(d.ByReason)) {
		rows = append(rows, fmt.Sprintf("  %s\t%s", phrase.Safe(string(reason)), d.ByReason[reason].cells()))
	}
	writeTable(text, rows)
}

func (d *Duel) writeStatistics(text *strings.Builder) {
	fmt.Fprintf(text, "Distinct games: %d of %d", d.DistinctGames, d.Games)
	if d.LOS.isUnknown() {
		text.WriteString("; too few for an interval or a verdict, so use more openings")
	} else if d.DistinctGames < d.Games {
		text.WriteString("; the repeats are not rated")
	}
	pairs := elo.Sample(d.Pairs[:]).Size()
	fmt.Fprintf(text, "\nPairs: %d, scoring 0 to 2 points: %v", pairs, d.Pairs)
	if single := d.DistinctGames - 2*pairs; d.RatedSingly {
		text.WriteString("; the games are rated singly")
	} else if single > 0 {
		fmt.Fprintf(text, "; not rated, for want of a partner: %d", single)
	}
	fmt.Fprintf(text, "\nElo: %v\nnElo: %v\n", d.Elo, d.NormalizedElo)
	if !d.LOS.isUnknown() {
		fmt.Fprintf(text, "LOS: %.1f%%\n", 100*d.LOS)
	}
	if test := d.SPRT; test != nil {
		scale := map[string]string{Logistic: "Elo", Normalized: "nElo"}[test.Model]
		fmt.Fprintf(text, "SPRT: LLR %.2f (%.2f, %.2f) for %s %g against %g: %s\n", test.LLR, test.Lower, test.Upper, scale, test.Elo0, test.Elo1, test.Verdict)
	}
}
