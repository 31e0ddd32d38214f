package cli

import (
	"context"
	"fmt"

	"conjure/internal/web"
	"conjure/search/syzygy"
)

// playCommand serves the board.
type playCommand struct {
	variantFlag
	syzygyFlag

	Addr      string `placeholder:"HOST:PORT" help:"Where to listen; port 0 takes any free port (default: ${address}, if that is free)."`
	NoBrowser bool   `help:"Only print the address; do not open a browser."`
}

// Help gives the details and examples.
func (*playCommand) Help() string {
	return `Serves a board for all the games, prints its address and opens it in the browser.
It runs until Ctrl-C. The browser keeps your games, apart for each address.

Examples:

	conjure play
	conjure play --variant heaven
	conjure play --addr 127.0.0.1:8080 --no-browser`
}

// Run serves the board until ctx ends.
func (c *playCommand) Run(ctx context.Context, std *streams) error {
	return c.withTables(std, func(tables *syzygy.Tables) error { return c.serve(ctx, std, tables) })
}

func (c *playCommand) serve(ctx context.Context, std *streams, tables *syzygy.Tables) error {
	rules, err := c.rules()
	if err != nil {
		return err
	}
	var server *web.Server
	var notice string
	if c.Addr == "" {
		server, notice, err = web.ListenNear(ctx, web.UsualAddress, rules)
	} else {
		server, err = web.Listen(ctx, c.Addr, rules)
	}
	if err != nil {
		return fmt.Errorf("--addr: %w", err)
	}
	server.UseTables(tables)
	fmt.Fprintln(std.out, server.URL())
	fmt.Fprintln(std.err, "The board is at that address until you press Ctrl-C.")
	if notice != "" {
		fmt.Fprintln(std.err, notice)
	}
	if !c.NoBrowser {
		go func() {
			if err := server.OpenBrowser(); err != nil {
				fmt.Fprintf(std.err, "No browser opened (%v). Please open the address yourself.\n", err)
			}
		}()
	}
	return server.Serve(ctx)
}
