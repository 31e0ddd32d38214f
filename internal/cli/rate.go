package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"conjure/internal/base/phrase"
	"conjure/internal/lab/match"
)

type rateCommand struct {
	sprtFlags
	skipBadFlag

	Files []string `arg:"" name:"file" help:"Logs of matches, in JSON or PGN."`
	JSON  bool     `name:"json" help:"Print the report as JSON."`
}

func (*rateCommand) Help() string {
	return `A game that is in several of the files counts once.

Examples:

	conjure rate --sprt 0,10 shard-*.jsonl
	conjure rate --json --skip-bad tournament.pgn`
}

func (c *rateCommand) Validate() error { return c.applyModel() }

func (c *rateCommand) Run(std *streams) error {
	var records []*match.Record
	for _, path := range c.Files {
		more, err := match.ReadLog(path, c.notices(std))
		if err != nil {
			return err
		}
		records = append(records, more...)
	}
	tally, copies := match.Merge(records, c.SPRT.test)
	switch {
	case tally.Games() == 0:
		return errors.New("there are no games in " + strings.Join(c.Files, ", "))
	case c.SPRT.test != nil && len(tally.Engines()) > 2:
		return fmt.Errorf("--sprt compares two engines, but there are %d", len(tally.Engines()))
	case copies > 0:
		fmt.Fprintf(std.err, "Repeated games, left out: %d (the same in every tag, move and comment)\n", copies)
	}
	warnOfMixedMatches(std.err, records)
	if c.JSON {
		encoder := json.NewEncoder(std.out)
		encoder.SetIndent("", "  ")
		return encoder.Encode(tally.Report())
	}
	_, err := fmt.Fprint(std.out, tally.Report())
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
