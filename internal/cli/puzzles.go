package cli

import (
	"cmp"
	"context"
	"fmt"

	"conjure/internal/study/puzzle"
)

type puzzlesCommand struct {
	gameFileFlags

	Shortest int `default:"1" placeholder:"N" help:"Leave out wins in fewer moves (default: ${default})."`
	Longest  int `default:"4" placeholder:"N" help:"Leave out wins in more moves (default: ${default})."`
}

func (*puzzlesCommand) Help() string {
	return `Prints EPD with bm and dm for each position in which one move forces a win. An exact search shows that
it takes dm moves, and that no other move wins within --longest moves, nor in three. An ordinary search finds no
longer win for any other either. With no limit given, each of those gets 20000 nodes.

"conjure suite" and the board of "conjure play" both read the result.

Examples:

	conjure puzzles games.pgn > puzzles.epd
	conjure puzzles --shortest 3 --longest 5 --nodes 100000 games.pgn > hard.epd`
}

func (c *puzzlesCommand) Validate() error {
	const longest = 20
	return cmp.Or(c.validate(), within("--longest", c.Longest, 1, longest), within("--shortest", c.Shortest, 1, c.Longest))
}

func (c *puzzlesCommand) Run(ctx context.Context, std *streams) error {
	const defaultNodes = 20_000
	file, engines, err := c.open(std)
	if err != nil {
		return err
	}
	bar := std.newProgress("Mining")
	mine := puzzle.Miner{Limits: c.limits(defaultNodes), Shortest: c.Shortest, Longest: c.Longest, Progress: func(done int) { bar.set(done, file.Positions) }}
	yield, err := mine.Run(ctx, engines, file, bar.above(std.out))
	fmt.Fprintf(bar.above(std.err), "Puzzles: %d, from %d of %d positions. Too hard to decide: %d.\n",
		yield.Puzzles, yield.Positions, file.Positions, yield.Undecided)
	return err
}
