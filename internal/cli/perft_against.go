package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"conjure/internal/base/phrase"
	"conjure/internal/lab/compare"
	"conjure/internal/lab/match"
	"conjure/movegen"
	"conjure/perft"
)

const (
	usualRandomGames = 20
	// ruleDepth shows how a peer plays each move of a rule position, as well as which it lists.
	ruleDepth = 2
)

// peerEngine reads the value of --against: a file, or a description of an engine as a match takes it.
func peerEngine(text string) (engine match.Engine, err error) {
	if _, err := os.Stat(text); err == nil {
		engine.Command = text
	} else if err := engine.UnmarshalText([]byte(text)); err != nil {
		return engine, fmt.Errorf("--against: %w", err)
	}
	if engine.Limits != (match.Limits{}) {
		return engine, errors.New("--against: the engine takes no limit here")
	}
	engines := []match.Engine{engine}
	err = match.Complete(engines, match.Limits{})
	return engines[0], err
}

// rival compares positions with a peer, and prints the first difference.
type rival struct {
	*compare.Peer
	out     io.Writer
	options perft.Options
}

func (c *perftCommand) withRival(ctx context.Context, out io.Writer, options perft.Options, use func(rival) error) error {
	rules, err := c.rules()
	if err != nil {
		return err
	}
	engine, err := peerEngine(c.Against)
	if err != nil {
		return err
	}
	peer, err := compare.Connect(ctx, engine, rules)
	if err != nil {
		return err
	}
	defer peer.Close()
	return use(rival{peer, out, options})
}

func (c *perftCommand) compareWithPeer(ctx context.Context, r rival, game *movegen.Game) error {
	if err := r.check(ctx, game, *c.Depth, ""); err != nil {
		return err
	}
	games := usualRandomGames
	if c.FEN != "" || c.Moves != "" {
		games = 0
	}
	if games = valueOr(c.Games, games); games == 0 {
		_, err := fmt.Fprintln(r.out, "The counts agree for every move.")
		return err
	}
	rulePositions, compared := perft.RulePositions(game.Rules()), 0
	for _, position := range rulePositions {
		if err := r.check(ctx, position, ruleDepth, "a rule position"); err != nil {
			return err
		}
	}
	for position := range compare.RandomPositions(game, games, c.Seed) {
		if position.Result().Over() && len(position.LegalMoves()) > 0 { // programs differ on whether a draw has moves
			continue
		}
		compared++
		if err := r.check(ctx, position, 1, "a random game"); err != nil {
			return err
		}
	}
	_, err := fmt.Fprintf(r.out, "The counts agree for every move.\nSo do those of %d rule positions, and of %d positions in %d random games.\n",
		len(rulePositions), compared, games)
	return err
}

// compareSuite compares each position of a suite at the greatest depth that has been checked.
func (r rival) compareSuite(ctx context.Context, rules movegen.Rules, checks []perft.Check) error {
	checks = slices.DeleteFunc(checks, func(check perft.Check) bool { return check.Skipped || check.Err != nil || check.Depth == 0 })
	slices.SortStableFunc(checks, func(a, b perft.Check) int { return (a.Line-b.Line)*(perft.MaxDepth+1) + b.Depth - a.Depth })
	checks = slices.CompactFunc(checks, func(a, b perft.Check) bool { return a.Line == b.Line })
	for _, check := range checks {
		game, err := movegen.NewGameFromFEN(rules, check.FEN)
		if err == nil {
			err = r.check(ctx, game, check.Depth, fmt.Sprint("line ", check.Line))
		}
		if err != nil {
			return err
		}
	}
	_, err := fmt.Fprintf(r.out, "The peer agrees in all %d positions.\n", len(checks))
	return err
}

// check compares one position. With a source to name, it prints nothing unless the engines differ.
func (r rival) check(ctx context.Context, game *movegen.Game, depth int, source string) error {
	var last compare.Step
	err := r.Moves(ctx, game, depth, r.options, func(step compare.Step) {
		if last = step; source != "" && step.Depth == depth {
			if step.Agrees() {
				return
			}
			fmt.Fprintf(r.out, "In %s:\n", source)
		}
		fmt.Fprintf(r.out, "depth %d: Conjure counts %d, the peer %d", step.Depth, step.Ours, step.Theirs)
		if step.Next != "" {
			fmt.Fprintf(r.out, "; they differ after %s", step.Next)
		}
		fmt.Fprintln(r.out)
	})
	if err != nil || last.Agrees() && last.Depth == depth {
		return err
	}
	fmt.Fprintf(r.out, "\n%s\nFen: %s\n", last.Position, last.FEN)
	printDifference(r.out, last)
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
