package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"conjure/internal/base/phrase"
	"conjure/internal/lab/compare"
	"conjure/internal/lab/uciclient"
	"conjure/movegen"
	"conjure/perft"
)

func (c *perftCommand) compareWithPeer(ctx context.Context, out io.Writer, game *movegen.Game, options perft.Options) error {
	var last compare.Step
	err := compare.Moves(ctx, uciclient.Config{Command: c.Against}, game, *c.Depth, options, func(step compare.Step) {
		last = step
		fmt.Fprintf(out, "depth %d: Conjure counts %d, the peer %d", step.Depth, step.Ours, step.Theirs)
		if step.Next != "" {
			fmt.Fprintf(out, "; they differ after %s", step.Next)
		}
		fmt.Fprintln(out)
	})
	if err != nil {
		return err
	}
	if last.Agrees() && last.Depth == *c.Depth {
		_, err := fmt.Fprintln(out, "The counts agree for every move.")
		return err
	}
	fmt.Fprintf(out, "\n%s\nFen: %s\n", last.Position, last.FEN)
	printDifference(out, last)
	return errors.New("the engines differ")
}

func printDifference(out io.Writer, step compare.Step) {
	if len(step.Missing) > 0 {
		fmt.Fprintln(out, "The peer lacks:", strings.Join(step.Missing, " "))
	}
	for _, extra := range step.Extra {
		fmt.Fprintf(out, "The peer has %s: %s\n", phrase.Excerpt(extra.Move), extra.Reason)
	}
	switch {
	case step.Agrees():
		fmt.Fprintln(out, "The peer is right when it starts here, but not when its count passes through. Suspect its undo or its hash table.")
	case len(step.Missing)+len(step.Extra) == 0:
		fmt.Fprintln(out, "The moves agree, but the peer's counts of them do not make the right total.")
	}
}
