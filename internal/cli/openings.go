package cli

import (
	"cmp"
	"context"
	"fmt"

	"conjure/internal/lab/openings"
)

type openingsCommand struct {
	positionFlags

	Count int    `default:"100" placeholder:"N" help:"How many openings (default: ${default})."`
	Seed  uint64 `default:"1" placeholder:"N" help:"Chooses the openings (default: ${default})."`
	Plies int    `default:"8" placeholder:"N" help:"Random moves in each, counting both sides' (default: ${default})."`
}

func (*openingsCommand) Help() string {
	return `The book is one FEN to a line, on standard output: the openings that match plays with the same seed.
With --fen or --moves they branch from that position, and keep near its score.

Examples:

	conjure openings --variant heaven --count 500 > heaven.epd
	conjure openings --moves "e2e4 c7c5" --plies 4 > sicilian.epd`
}

func (c *openingsCommand) Validate() error {
	return cmp.Or(within("--count", c.Count, 1, maxGames/2), within("--plies", c.Plies, 1, openings.MaxPlies))
}

func (c *openingsCommand) Run(ctx context.Context, std *streams) error {
	root, err := c.game()
	if err != nil {
		return err
	}
	if root.Result().Over() {
		return fmt.Errorf("nothing can branch from here: it is already %s", root.Result())
	}
	generator, bar := openings.NewGenerator(root.Rules(), c.Seed, c.Plies), std.newProgress("Generating")
	generator.BranchFrom(root.Position())
	defer bar.clear()
	for i := 0; i < c.Count && ctx.Err() == nil; i++ {
		opening := generator.Opening(i)
		if opening == nil {
			return fmt.Errorf("random play from this position finds only %d of the %d openings", i, c.Count)
		}
		fmt.Fprintln(bar.above(std.out), opening.FEN())
		bar.set(i+1, c.Count)
	}
	return ctx.Err()
}
