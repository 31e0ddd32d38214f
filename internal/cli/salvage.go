package cli

import (
	"context"
	"fmt"

	"conjure/internal/base/notice"
	"conjure/internal/learn/traindata"
)

type salvageCommand struct {
	Damaged string `arg:"" type:"path" help:"A file from \"conjure selfplay\". It stays as it is."`
	New     string `arg:"" type:"path" help:"Where to write its good games."`
	Variant string `placeholder:"NAME" help:"The game, in case the header is damaged too: ${variants}."`
}

func (*salvageCommand) Help() string {
	return `Names each damaged stretch by its bytes. "conjure selfplay --resume" on the new file plays the lost games again.

Example:

	conjure salvage heaven-1.data heaven-1-good.data`
}

func (c *salvageCommand) Run(ctx context.Context, std *streams) error {
	saved, err := traindata.Salvage(ctx, c.Damaged, c.New, c.Variant, notice.Sink{Out: std.err})
	if err != nil {
		return err
	}
	fmt.Fprintf(std.out, "%s holds %d games\n", c.New, saved)
	return nil
}
