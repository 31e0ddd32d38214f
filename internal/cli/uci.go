package cli

import (
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/term"

	"conjure/internal/base/version"
	"conjure/protocol"
)

// uciCommand is what runs when no subcommand is named.
type uciCommand struct{}

// Help gives the details for --help.
func (uciCommand) Help() string {
	return `GUIs and match runners start the engine this way. At a terminal, type help.

Example:

	printf 'position startpos moves e2e4\ngo depth 12\n' | conjure`
}

// Run serves the protocol on the standard streams.
func (uciCommand) Run(std *streams) error {
	// With SIGPIPE ignored, a closed output ends the session in good order.
	signal.Ignore(syscall.SIGPIPE)
	if file, ok := std.in.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		fmt.Fprintf(std.out, "%s. Type help for the commands, or quit to leave.\n", version.Name)
	}
	return protocol.Serve(std.in, std.out.raw)
}
