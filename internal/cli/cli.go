// Package cli is the command line: one file for each subcommand, which turns
// flags into calls on another package.
package cli

import (
	"fmt"
	"io"

	"github.com/alecthomas/kong"
)

// commands is the grammar of the command line.
type commands struct{}

// streams are the standard streams, which every subcommand's Run may ask for.
type streams struct {
	in       io.Reader
	out, err io.Writer
}

// Run carries out a command line and returns the exit status.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	var root commands
	command, err := kong.Must(&root, kong.Name("conjure"), kong.Writers(stdout, stderr)).Parse(args)
	if err == nil {
		err = command.Run(&streams{stdin, stdout, stderr})
	}
	if err != nil {
		fmt.Fprintln(stderr, "conjure:", err)
		return 1
	}
	return 0
}
