package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"conjure/board"
	"conjure/internal/base/durable"
	"conjure/internal/base/parallel"
	"conjure/internal/learn/traindata"
	"conjure/internal/study/solving"
	"conjure/movegen"
	"conjure/search/proof"
	"conjure/search/proof/solve"
)

type solveCommand struct {
	positionFlags

	Replies string         `placeholder:"\"M ...\"" help:"Prove a win against each of these next moves, in one proof."`
	Proof   string         `required:"" type:"path" placeholder:"FILE" help:"Where to write the proof."`
	Resume  bool           `help:"Go on from the checkpoint beside the proof."`
	Network string         `type:"path" placeholder:"FILE" help:"Let this network guide the solver (default: the built-in one)."`
	Reach   int            `default:"4" placeholder:"N" help:"Leave out wins by threats in this many moves, 1 to 8 (default: ${default})."`
	Shard   parallel.Shard `placeholder:"I/N" help:"Prove only part I of N of the tree."`
	Merge   []string       `sep:"none" type:"path" placeholder:"FILE" help:"Build on a proof or checkpoint, such as a shard's; give one flag for each."`

	Threads int      `group:"Limits" placeholder:"N" help:"Cores to use (default: all)."`
	Memory  int      `group:"Limits" default:"1024" placeholder:"MIB" help:"About the most memory to take (default: ${default})."`
	Time    *seconds `group:"Limits" placeholder:"TIME" help:"Give up after this long: 90, 10m or 2h."`
	Nodes   *uint64  `group:"Limits" placeholder:"N" help:"Give up after this many nodes."`
}

func (*solveCommand) Help() string {
	return `Proves that the side to move wins against every defence, has "conjure verify" pass the proof, and
writes it. If there is no win, or a limit comes first, it says which and writes no proof.
A proof is of the bare position. After --moves, a line says whether their history could spoil it.

Examples:

	conjure solve --variant heaven --moves "e3e7 e8f7" --proof e8f7.proof
	conjure solve --variant heaven --moves e3e7 --replies "e8f7 c8b7" --proof two.proof
	conjure solve --variant heaven --shard 1/2 --time 8h --resume --proof first.proof
	conjure solve --variant heaven --merge first.proof --merge second.proof --proof heaven.proof`
}

func (c *solveCommand) Validate() error {
	const mostMemory = 1 << 24
	return cmp.Or(checkThreads(c.Threads), within("--reach", c.Reach, 1, 8), within("--memory", c.Memory, 16, mostMemory),
		positive("--time", c.Time), positive("--nodes", c.Nodes), durable.Distinct(append([]string{c.Proof, c.Network}, c.Merge...)...))
}

func (c *solveCommand) Run(ctx context.Context, std *streams) error {
	const reportInterval = 30 * time.Second
	game, err := c.game()
	if err != nil {
		return err
	}
	games, err := c.claims(game)
	if err != nil {
		return err
	}
	var roots []board.Position
	for _, claimed := range games {
		roots = append(roots, *claimed.Position())
	}
	var latest solve.Status
	start, bar := time.Now(), std.newProgress("Verifying")
	due := start.Add(2 * time.Second)
	job := solving.Job{
		Settings: solve.Settings{
			Threads: cmp.Or(c.Threads, min(threadsOrAll(0), c.Memory/16)), Memory: c.Memory, Reach: c.Reach, Nodes: valueOr(c.Nodes, 0),
		},
		Rules: game.Rules(), Roots: roots, Shard: c.Shard, Merge: c.Merge, Output: c.Proof, Resume: c.Resume,
		Time: time.Duration(valueOr(c.Time, 0)), Checking: bar.set,
		Progress: func(status solve.Status) {
			if latest = status; time.Now().After(due) {
				fmt.Fprintf(std.err, "[%v] %s\n", time.Since(start).Round(time.Second), describeStatus(status))
				due = time.Now().Add(min(time.Since(start), reportInterval))
			}
		},
	}
	if c.Network != "" {
		if job.Network, err = traindata.LoadNetwork(job.Rules, c.Network); err != nil {
			return err
		}
	}
	result, err := solving.Run(ctx, job)
	if bar.clear(); errors.Is(err, solve.ErrNodeLimit) || errors.Is(err, solve.ErrMemoryLimit) || errors.Is(err, solving.ErrTimeLimit) {
		if len(latest.Line) > 0 && len(latest.Line[0].Open) > 0 {
			err = fmt.Errorf("%w\nopen after %s: %s", err, latest.Line[0].Move, strings.Join(latest.Line[0].Open, " "))
		}
		return fmt.Errorf("undecided: %w\nadd --resume to go on from %s", err, durable.CheckpointPath(job.Output))
	} else if errors.Is(err, solve.ErrStalled) {
		return fmt.Errorf("undecided: %w", err)
	} else if err != nil {
		return err
	}
	printClaims(std.out, result.Proof, result.Summary)
	if games[0].Ply() > 0 && c.Shard == (parallel.Shard{}) {
		fmt.Fprintln(std.out, describeHistory(result.NewPlayer(), games))
	}
	_, err = fmt.Fprintf(std.out, "wrote %s: %d positions in %d bytes, after %d nodes\n", c.Proof, result.Positions(), result.Bytes, latest.Nodes)
	return err
}

// claims returns the games whose positions are to be proved: the one given, or those after the replies.
func (c *solveCommand) claims(game *movegen.Game) (games []*movegen.Game, err error) {
	for reply := range strings.FieldsSeq(c.Replies) {
		after := game.Clone()
		if err := after.PlayText(reply); err != nil {
			return nil, fmt.Errorf("--replies: %w", err)
		}
		games = append(games, after)
	}
	if games == nil {
		games = append(games, game)
	}
	return games, nil
}

// describeHistory says whether the proof also holds in the games that led to its roots. A proof ignores earlier
// positions, and repeating one could draw.
func describeHistory(player *proof.Player, games []*movegen.Game) string {
	if slices.ContainsFunc(games, player.MayRepeat) {
		return "this is about the bare position only: after the moves that led to it, the proof's play may draw by repetition"
	}
	return "the proof is of the bare position, and no repetition of the moves that led to it can spoil the win"
}

// describeStatus shows the expected size of the proof, and each of the winner's moves with the
// share of its replies that are answered.
func describeStatus(status solve.Status) string {
	words := []string{fmt.Sprintf("%d positions proved, %d nodes;", status.Proved, status.Nodes)}
	if len(status.Line) > 0 && math.IsInf(status.Line[0].Size, 1) {
		words = append(words, "no end in sight;")
	} else if len(status.Line) > 0 {
		words = append(words, fmt.Sprintf("expecting %.0e;", status.Line[0].Size))
	}
	for _, step := range status.Line {
		words = append(words, step.Move)
		if replies := step.Answered + len(step.Open); replies > 0 {
			words = append(words, fmt.Sprintf("(%d/%d)", step.Answered, replies))
		}
		words = append(words, step.Open[:min(len(step.Open), 1)]...)
	}
	return strings.TrimSuffix(strings.Join(words, " "), ";")
}
