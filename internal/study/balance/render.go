package balance

import (
	"bytes"
	_ "embed" // for the page
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"conjure/internal/lab/match"
	"conjure/internal/study/review"
	"conjure/movegen/pgn"
)

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

// Row is a heading, and a cell for each start.
type Row struct {
	Heading string
	Cells   []string
}

// Rows returns the report as a table.
func (r *Report) Rows() (rows []Row) {
	add := func(heading string, cell func(*Finding) string) {
		row := Row{Heading: heading}
		for i := range r.Starts {
			row.Cells = append(row.Cells, cell(&r.Starts[i]))
		}
		if strings.Join(row.Cells, "") != "" {
			rows = append(rows, row)
		}
	}
	add("Verdict", func(f *Finding) string { return f.Verdict })
	add("White's score", func(f *Finding) string { return percent(f.WhiteScore) })
	add("95% interval", func(f *Finding) string { return percent(f.Low) + " to " + percent(f.High) })
	add("Wins, draws, losses", func(f *Finding) string { return fmt.Sprintf("+%d =%d -%d", f.WhiteWins, f.Draws, f.BlackWins) })
	add("Draw rate", func(f *Finding) string { return percent(f.DrawRate) })
	add("Distinct games", func(f *Finding) string { return fmt.Sprintf("%d of %d", f.Distinct, f.Games) })
	add("Median length", func(f *Finding) string { return fmt.Sprint(f.Plies.Median, " plies") })
	add("Middle half", func(f *Finding) string { return fmt.Sprintf("%d to %d", f.Plies.Lower, f.Plies.Upper) })
	add("Shortest, longest", func(f *Finding) string { return fmt.Sprintf("%d, %d", f.Plies.Least, f.Plies.Most) })
	for _, reason := range r.reasons() {
		add("Ended by "+string(reason), func(f *Finding) string { return percent(float64(f.ending(reason).Games) / float64(f.Games)) })
	}
	for rank := range surveyLines {
		add(fmt.Sprint("First move ", rank+1), func(f *Finding) string {
			if rank >= len(f.Moves) {
				return ""
			}
			return f.Moves[rank].String()
		})
	}
	return rows
}

// String gives the move with its score, and with White's score in its games.
func (m FirstMove) String() string {
	text := m.Move + " " + review.Format(pgn.Eval{Centipawns: m.Centipawns, Mate: m.Mate})
	if m.Games == 0 {
		return text
	}
	return fmt.Sprintf("%s (%.0f%% of %d)", text, 100*m.WhiteScore, m.Games)
}

func (r *Report) reasons() (reasons []match.Reason) {
	for _, f := range r.Starts {
		for _, e := range f.Endings {
			if !slices.Contains(reasons, e.Reason) {
				reasons = append(reasons, e.Reason)
			}
		}
	}
	return reasons
}

// Text returns the report for a terminal, with the starts side by side.
func (r *Report) Text() []byte {
	var text bytes.Buffer
	table, labels := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0), ""
	for _, f := range r.Starts {
		labels += "\t" + f.Label
	}
	fmt.Fprintln(table, labels)
	for _, row := range r.Rows() {
		fmt.Fprintf(table, "%s\t%s\n", row.Heading, strings.Join(row.Cells, "\t"))
	}
	_ = table.Flush() // into memory
	fmt.Fprintf(&text, "\nScores are White's. Played with %s, from:\n", r.Method)
	for _, f := range r.Starts {
		fmt.Fprintf(&text, "  %s: %s\n", f.Label, f.FEN)
	}
	return text.Bytes()
}

// JSON returns the report for programs.
func (r *Report) JSON() []byte {
	text, _ := json.MarshalIndent(r, "", "  ") // every share is of at least one game
	return append(text, '\n')
}

//go:embed page.html
var page string

// HTML returns the report as a page that needs no other file.
func (r *Report) HTML() []byte {
	var text bytes.Buffer
	functions := template.FuncMap{
		"percent": percent,
		"share":   func(part, whole int) string { return percent(float64(part) / float64(whole)) },
		"minus":   func(a, b float64) float64 { return a - b },
	}
	if err := template.Must(template.New("").Funcs(functions).Parse(page)).Execute(&text, r); err != nil {
		panic(err) // a fault of the build
	}
	return text.Bytes()
}

// IsReport reports whether a file is one that JSON or HTML has made.
func IsReport(file io.Reader) bool {
	start, _ := io.ReadAll(io.LimitReader(file, 256)) // what cannot be read is none
	return bytes.Contains(start, []byte(`"`+format+`"`))
}

// Bar is a column of a histogram of lengths.
type Bar struct {
	From, To, Games int
	Height          float64 // as a share of the tallest
}

// Histogram returns the lengths of a start's games, on a scale that all the starts share.
func (r *Report) Histogram(f Finding) []Bar {
	const columns = 24
	longest, tallest := 0, 0
	for _, other := range r.Starts {
		longest = max(longest, other.Plies.Most)
	}
	width := longest/columns + 1
	bars := make([]Bar, longest/width+1)
	for _, plies := range f.lengths {
		bars[plies/width].Games++
		tallest = max(tallest, bars[plies/width].Games)
	}
	for i := range bars {
		bars[i].From, bars[i].To, bars[i].Height = i*width, (i+1)*width-1, float64(bars[i].Games)/float64(tallest)
	}
	return bars
}
