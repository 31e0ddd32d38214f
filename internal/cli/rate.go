package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"conjure/internal/base/phrase"
	"conjure/internal/lab/elo"
	"conjure/internal/lab/match"
)

// sprtFlag is --sprt, whose value may begin with a minus sign.
type sprtFlag struct {
	test *elo.SPRT // nil if the flag is not given
}

// Decode implements [kong.MapperValue].
func (f *sprtFlag) Decode(ctx *kong.DecodeContext) error {
	f.test = new(elo.SPRT)
	text, _ := ctx.Scan.Pop().Value.(string) // there is none at the end of the line
	return f.test.UnmarshalText([]byte(text))
}

type rateCommand struct {
	Files []string `arg:"" name:"file" help:"Logs of matches, in JSON or PGN."`
	SPRT  sprtFlag `name:"sprt" placeholder:"ELO0,ELO1" help:"Judge the games by this sequential test, as match does."`
}

func (*rateCommand) Help() string {
	return `A game that is in several of the files counts once.

Example:

	conjure rate --sprt 0,10 shard-*.jsonl`
}

func (c *rateCommand) Run(std *streams) error {
	var records []*match.Record
	for _, path := range c.Files {
		more, torn, err := match.ReadLog(path)
		if err != nil {
			return err
		}
		if torn {
			fmt.Fprintf(std.err, "%s: the last game is cut short, and is left out.\n", path)
		}
		records = append(records, more...)
	}
	tally, repeats := match.Merge(records, c.SPRT.test)
	switch {
	case tally.Games() == 0:
		return errors.New("there are no games in " + strings.Join(c.Files, ", "))
	case c.SPRT.test != nil && len(tally.Engines()) > 2:
		return fmt.Errorf("--sprt compares two engines, but there are %d", len(tally.Engines()))
	case repeats > 0:
		fmt.Fprintf(std.err, "Repeated games, left out: %d\n", repeats)
	}
	warnOfMixedMatches(std.err, records)
	_, err := fmt.Fprint(std.out, tally)
	return err
}

func warnOfMixedMatches(w io.Writer, records []*match.Record) {
	var settings []string
	for _, r := range records {
		settings = append(settings, phrase.Safe(cmp.Or(r.Match, r.Variant)))
	}
	slices.Sort(settings)
	if settings = slices.Compact(settings); len(settings) > 1 {
		fmt.Fprintf(w, "These different matches are rated as one:\n  %s\n", strings.Join(settings, "\n  "))
	}
}
