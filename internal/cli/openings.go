package cli

import (
	"cmp"
	"context"
	"fmt"

	"conjure/internal/lab/openings"
)

type openingsCommand struct {
	variantFlag

	Count int    `default:"100" placeholder:"N" help:"How many openings (default: ${default})."`
	Seed  uint64 `default:"1" placeholder:"N" help:"Chooses the openings (default: ${default})."`
	Plies int    `default:"8" placeholder:"N" help:"Random moves in each, counting both sides' (default: ${default})."`
}

func (*openingsCommand) Help() string {
	return `The book is one FEN to a line, on standard output: the openings that match plays with the same seed.

Example:

	conjure openings --variant heaven --count 500 > heaven.epd`
}

func (c *openingsCommand) Validate() error {
	return cmp.Or(within("--count", c.Count, 1, maxGames/2), within("--plies", c.Plies, 1, openings.MaxPlies))
}

func (c *openingsCommand) Run(ctx context.Context, std *streams) error {
	rules, err := c.rules()
	if err != nil {
		return err
	}
	generator, bar := openings.NewGenerator(rules, c.Seed, c.Plies), std.newProgress("Generating")
	defer bar.clear()
	for i := 0; i < c.Count && ctx.Err() == nil; i++ {
		fen := generator.Opening(i).FEN()
		if _, err := fmt.Fprintln(bar.above(std.out), fen); err != nil {
			return err
		}
		bar.set(i+1, c.Count)
	}
	return ctx.Err()
}
