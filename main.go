// Conjure is an engine for Creation Chess, ChessFree60, Heaven and orthodox
// chess. With no arguments it speaks UCI; "conjure --help" lists its tools.
package main

import (
	"os"

	"conjure/internal/cli"
)

func main() { os.Exit(cli.Run(cli.Arguments(os.Args), os.Stdin, os.Stdout, os.Stderr)) }
