package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"conjure/internal/base/durable"
	"conjure/internal/lab/match"
	"conjure/internal/lab/tune"
	"conjure/search/engine"
	"conjure/search/syzygy"
)

var defaultTuneLimits = match.Limits{Control: match.TimeControl{Base: time.Second, Increment: 10 * time.Millisecond}}

type tuneCommand struct {
	engineFlags
	adjudicationFlags

	File      string       `arg:"" optional:"" type:"path" help:"Where to keep the results."`
	List      bool         `help:"Print the tunables with their values, ranges and steps, and play nothing."`
	OpenBench bool         `name:"openbench" help:"Print them as the input of an SPSA run on OpenBench, and play nothing."`
	Only      []string     `placeholder:"NAME,..." help:"Tune only these (default: all)."`
	Each      match.Engine `placeholder:"\"KEY=VALUE ...\"" help:"Settings for both sides, as in a match. option.Tuning gives values to begin from."`
	Games     int          `default:"20000" placeholder:"N" help:"How many games to play (default: ${default})."`
	Rate      float64      `default:"0.005" placeholder:"X" help:"The share of a step by which a won game moves the values (default: ${default})."`
	Seed      uint64       `default:"1" placeholder:"N" help:"Chooses the openings and the trials (default: ${default})."`
	Resume    bool         `help:"Go on with the run in FILE."`
}

func (*tuneCommand) Help() string {
	return `Tunes by SPSA: each pair of games is between two random steps either way from the present values,
which then move towards the winner. With no limit given, the clock is 1+0.01.

The result is printed twice: as a value of the option Tuning, to try in a match, and as the game's
map of parameters in Go, for search/internal/tuning/games.go.

Examples:

	conjure tune --variant heaven --list
	conjure tune --variant heaven --tc 0.5+0.005 --games 10000 --concurrency 2 heaven.tune`
}

func (c *tuneCommand) Validate() error {
	switch {
	case c.File == "" && !c.List && !c.OpenBench:
		return errors.New("name the file that keeps the results, or add --list")
	case !(c.Rate > 0 && c.Rate <= 1):
		return errors.New("--rate must be above 0 and at most 1")
	}
	return cmp.Or(c.validate(), c.checkAdjudications(), within("--games", c.Games, 2, maxGames), durable.Distinct(c.File, c.Log))
}

func (c *tuneCommand) Run(ctx context.Context, std *streams) error {
	return c.withTables(std, func(tables *syzygy.Tables) error { return c.prepare(ctx, std, tables) })
}

func (c *tuneCommand) prepare(ctx context.Context, std *streams, tables *syzygy.Tables) error {
	return c.withConditions(func(conditions match.Conditions) error {
		engines := []match.Engine{c.Each}
		engines[0].Limits = c.Each.Limits.Or(c.limits())
		if err := match.Complete(engines, defaultTuneLimits); err != nil {
			return err
		}
		tunables, err := tune.Select(conditions.Rules, &engines[0], c.Only)
		if err != nil {
			return err
		}
		if c.OpenBench {
			const finalRate = 0.002 // OpenBench's usual R_end. A step is its C_end.
			for _, t := range tunables {
				fmt.Fprintf(std.out, "%s, int, %d, %d, %d, %d, %g\n", t.Name, t.Value, t.Min, t.Max, t.Step, finalRate)
			}
			return nil
		}
		if c.List {
			return listTunables(std.out, tunables, nil)
		}
		return c.tune(ctx, std, tune.Job{
			Conditions: conditions, Engine: engines[0], Adjudications: c.adjudications(tables), Tunables: tunables, Named: len(c.Only) > 0,
			Pairs: (c.Games + 1) / 2, Seed: c.Seed, Rate: c.Rate, Path: c.File, Resume: c.Resume,
		})
	})
}

func (c *tuneCommand) tune(ctx context.Context, std *streams, job tune.Job) error {
	const reports = 20
	bar := std.newProgress("Tuning")
	job.Progress = func(pairs int, values []engine.Tunable) {
		if pairs%max(job.Pairs/reports, 1) == 0 {
			fmt.Fprintf(bar.above(std.err), "[%d/%d] %s\n", 2*pairs, 2*job.Pairs, tune.Farthest(job.Tunables, values))
		}
		bar.set(pairs, job.Pairs)
	}
	values, err := tune.Run(ctx, &job)
	if bar.clear(); err != nil {
		return err
	}
	if err := listTunables(std.out, job.Tunables, values); err != nil {
		return err
	}
	option, source := tune.Result(job.Rules, &job.Engine, values)
	_, err = fmt.Fprintf(std.out, "\noption.Tuning=%s\n\n%s\n", option, source)
	return err
}

// listTunables prints a table, with a column of tuned values unless those are nil.
func listTunables(out io.Writer, tunables, tuned []engine.Tunable) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	heading := "name\tvalue\tmin\tmax\tstep"
	if tuned != nil {
		heading += "\ttuned"
	}
	fmt.Fprintln(table, heading)
	for i, t := range tunables {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d", t.Name, t.Value, t.Min, t.Max, t.Step)
		if tuned != nil {
			fmt.Fprint(table, "\t", tuned[i].Value)
		}
		fmt.Fprintln(table)
	}
	return table.Flush()
}
