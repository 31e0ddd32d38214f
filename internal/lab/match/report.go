package match

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"conjure/board"
	"conjure/internal/base/phrase"
	"conjure/internal/lab/elo"
)

// String returns wins, losses and draws as "+3 -1 =2".
func (o outcomes) String() string { return fmt.Sprintf("+%d -%d =%d", o[2], o[0], o[1]) }

// cells returns the games, wins, draws, losses and score for a table.
func (o outcomes) cells() string {
	score := "-"
	if o.games() > 0 {
		score = fmt.Sprintf("%.1f%%", 100*o.points()/float64(o.games()))
	}
	return fmt.Sprintf("%d\t%d\t%d\t%d\t%s", o.games(), o[2], o[1], o[0], score)
}

const outcomeHeadings = "games\twins\tdraws\tlosses\tscore"

func formatElo(value float64) string {
	if math.IsInf(value, 0) {
		return strings.ToLower(fmt.Sprintf("%+f", value))
	}
	return fmt.Sprintf("%+.1f", value)
}

func formatInterval(e elo.Estimate) string { return formatElo(e.Low) + " to " + formatElo(e.High) }

// Brief returns the first engine's score in a few words.
func (t *Tally) Brief() string {
	if t.games == 0 || t.first().total.games() == 0 {
		return ""
	}
	s := t.first()
	text := fmt.Sprintf("%s %s, Elo %s", phrase.Safe(t.names[0]), s.total, formatElo(s.sample().Estimate().Elo))
	if t.test != nil {
		text += fmt.Sprintf(", LLR %.2f", t.test.LLR(s.sample()))
	}
	return text
}

// String returns the full report: a duel's details, or a tournament's tables.
func (t *Tally) String() string {
	if t.games == 0 {
		return "No game has been played.\n"
	}
	var text strings.Builder
	if len(t.names) > 2 {
		t.writeRanking(&text)
	}
	for i, name := range t.names {
		for _, opponent := range t.names[i+1:] {
			if s := t.standing(name, opponent); s.total.games() > 0 {
				t.writeDuel(&text, phrase.Safe(name+" vs "+opponent), s)
			}
		}
	}
	return strings.TrimPrefix(text.String(), "\n")
}

func writeTable(text *strings.Builder, rows []string) {
	table := tabwriter.NewWriter(text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\n"+strings.Join(rows, "\n"))
	_ = table.Flush() // a Builder takes everything
}

// writeRanking rates each engine against the opponents that it has met.
func (t *Tally) writeRanking(text *strings.Builder) {
	share := func(name string) float64 {
		total := t.standing(name, everyone).total
		return total.points() / float64(total.games())
	}
	ranking := slices.Clone(t.names)
	slices.SortStableFunc(ranking, func(a, b string) int { return cmp.Compare(share(b), share(a)) })
	rows := []string{"rank\tengine\t" + outcomeHeadings + "\tElo\t95% interval"}
	for i, name := range ranking {
		if s := t.standing(name, everyone); s.total.games() > 0 {
			e := s.sample().Estimate()
			rows = append(rows, fmt.Sprintf("%d\t%s\t%s\t%s\t%s", i+1, phrase.Safe(name), s.total.cells(), formatElo(e.Elo), formatInterval(e)))
		}
	}
	writeTable(text, rows)
}

func (t *Tally) writeDuel(text *strings.Builder, title string, s *standing) {
	rows := []string{
		title + "\t" + outcomeHeadings,
		"  total\t" + s.total.cells(),
		"  as White\t" + s.byColor[board.White].cells(),
		"  as Black\t" + s.byColor[board.Black].cells(),
	}
	for _, reason := range slices.Sorted(maps.Keys(s.byReason)) {
		rows = append(rows, fmt.Sprintf("  %s\t%s", phrase.Safe(cmp.Or(string(reason), "unknown")), s.byReason[reason].cells()))
	}
	writeTable(text, rows)

	pairs := elo.Sample(s.pairs[:]).Size()
	fmt.Fprintf(text, "Pairs: %d, scoring 0 to 2 points: %v", pairs, s.pairs)
	if single := s.total.games() - 2*pairs; pairs == 0 {
		text.WriteString("; the games are rated singly")
	} else if single > 0 {
		fmt.Fprintf(text, "; not rated, for want of a partner: %d", single)
	}
	e := s.sample().Estimate()
	fmt.Fprintf(text, "\nElo: %s (95%% interval %s)\nLOS: %.1f%%\n", formatElo(e.Elo), formatInterval(e), 100*e.Superiority)
	if test := t.test; test != nil {
		lower, upper := test.Bounds()
		fmt.Fprintf(text, "SPRT: LLR %.2f (%.2f, %.2f) for Elo %g against %g: %s\n",
			test.LLR(s.sample()), lower, upper, test.Elo0, test.Elo1, test.Verdict(s.sample()))
	}
}
