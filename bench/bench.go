// Package bench searches fixed positions of every game to fixed depths, on one
// thread. Its speed measures a build and a machine. Its node count is the same
// on every run and platform, and so is a signature of how a release searches.
package bench

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"conjure/internal/base/spec"
	"conjure/movegen"
	"conjure/search"
	"conjure/search/engine"
)

// Options narrow or deepen the benchmark. The zero value runs the standard one.
type Options struct {
	Variant string // the only game to search, or "" for all but the derived ones
	Depth   int    // in plies, or 0 for each game's own
}

// measurement is the nodes and the time of some searches.
type measurement struct {
	nodes uint64
	time  time.Duration
}

func (e *measurement) add(other measurement) {
	e.nodes += other.nodes
	e.time += other.time
}

func (e *measurement) nodesPerSecond() uint64 {
	return uint64(float64(e.nodes) / max(e.time, time.Microsecond).Seconds())
}

// Run writes a heading, a row for each game as it is finished, and then the line
// "N nodes M nps". Each line is one call to Write. If ctx ends first, Run returns
// the context's error and leaves out the last line.
func Run(ctx context.Context, out io.Writer, options Options) error {
	variants, err := options.variants()
	if err != nil {
		return err
	}
	if options.Depth < 0 || options.Depth > search.MaxDepth {
		return fmt.Errorf("the depth is %d; expected 1 to %d", options.Depth, search.MaxDepth)
	}
	fmt.Fprintf(out, "%-16s %9s %5s %12s %8s %10s\n", "game", "positions", "depth", "nodes", "seconds", "nodes/s")
	var total measurement
	e := engine.New()
	for _, rules := range variants {
		fens, depth := workloadOf(rules)
		depth = cmp.Or(options.Depth, depth)
		row, err := searchAll(ctx, e, rules, fens, depth)
		if err != nil {
			return err
		}
		total.add(row)
		if _, err := fmt.Fprintf(out, "%-16s %9d %5d %12d %8.2f %10d\n",
			rules.Name(), len(fens), depth, row.nodes, row.time.Seconds(), row.nodesPerSecond()); err != nil {
			return err
		}
	}
	_, err = fmt.Fprintf(out, "%d nodes %d nps\n", total.nodes, total.nodesPerSecond())
	return err
}

func (o Options) variants() ([]movegen.Rules, error) {
	if o.Variant == "" {
		return slices.DeleteFunc(movegen.Variants(), func(r movegen.Rules) bool { return spec.Of(r).Origin.Base != "" }), nil
	}
	rules, err := movegen.Lookup(o.Variant)
	return []movegen.Rules{rules}, err
}

// searchAll searches each position from empty tables. Clearing them is not timed.
func searchAll(ctx context.Context, e *engine.Engine, rules movegen.Rules, fens []string, depth int) (sum measurement, err error) {
	for _, fen := range fens {
		game, err := movegen.NewGameFromFEN(rules, fen)
		if err != nil {
			return measurement{}, err
		}
		e.NewGame()
		e.SetGame(game)
		e.Prepare()
		start := time.Now()
		result := e.Search(ctx, search.Limits{Depth: depth}, nil)
		if err := ctx.Err(); err != nil {
			return measurement{}, err
		}
		sum.add(measurement{result.Nodes, time.Since(start)})
	}
	return sum, nil
}
