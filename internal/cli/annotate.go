package cli

import (
	"context"
	"fmt"

	"conjure/internal/study/review"
	"conjure/search/syzygy"
)

type annotateCommand struct {
	gameFileFlags
	syzygyFlag
}

func (*annotateCommand) Help() string {
	return `Writes the games to standard output with a score after every move, ?!, ? and ?? where winning chances
were lost, the better line, and each side's accuracy. With no limit given, each position gets 150000 nodes.

Each [%eval] of the main line is replaced, and so are the verdicts of an earlier review. All other
comments, glyphs and variations are kept.

Examples:

	conjure annotate game.pgn > annotated.pgn
	conjure annotate --nodes 2000000 match.pgn > deep.pgn`
}

func (c *annotateCommand) Validate() error { return c.validate() }

func (c *annotateCommand) Run(ctx context.Context, std *streams) error {
	return c.withTables(std, func(tables *syzygy.Tables) error { return c.annotate(ctx, std, tables) })
}

func (c *annotateCommand) annotate(ctx context.Context, std *streams, tables *syzygy.Tables) error {
	file, engines, err := c.open(std)
	if err != nil {
		return err
	}
	engines.UseTables(tables)
	bar := std.newProgress("Annotating")
	whole, err := review.Annotate(ctx, engines, file, c.limits(review.UsualNodes), bar.above(std.out), func(done int) { bar.set(done, file.Positions) })
	if bar.clear(); ctx.Err() != nil {
		fmt.Fprintf(std.err, "%d of the %d games are annotated in full.\n", whole, file.Games)
	}
	return err
}
