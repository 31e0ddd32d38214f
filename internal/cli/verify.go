package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"

	"conjure/board"
	"conjure/movegen"
	"conjure/search/proof"
)

type verifyCommand struct {
	File    string `arg:"" type:"path" help:"A proof from \"conjure solve\"."`
	List    bool   `xor:"work" help:"Print the whole strategy, as one line FEN ;bm MOVE for each of the winner's turns."`
	Sample  *int   `xor:"work" placeholder:"N" help:"Check only about this many positions, along random lines."`
	Seed    uint64 `default:"1" placeholder:"N" help:"Chooses the sample (default: ${default})."`
	Threads int    `placeholder:"N" help:"Cores to use (default: all)."`
}

func (*verifyCommand) Help() string {
	return `Checks with the rules alone that every defence is answered, that every line ends in a win, and
that none can repeat a position or run into a draw.

Examples:

	conjure verify e8f7.proof
	conjure verify --list e8f7.proof > strategy.epd`
}

func (c *verifyCommand) Validate() error {
	return cmp.Or(positive("--sample", c.Sample), checkThreads(c.Threads))
}

func (c *verifyCommand) Run(ctx context.Context, std *streams) error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	p, err := proof.Read(file)
	if err == nil {
		err = c.verify(ctx, std, p)
	}
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	return err
}

func (c *verifyCommand) verify(ctx context.Context, std *streams, p *proof.Proof) error {
	switch {
	case c.List:
		out := bufio.NewWriter(std.out)
		err := p.List(ctx, func(at *board.Position, m board.Move) error {
			_, err := fmt.Fprintf(out, "%s ;bm %s\n", movegen.FormatFEN(p.Rules(), at), movegen.FormatMove(p.Rules(), m))
			return err
		})
		return cmp.Or(err, out.Flush())
	case c.Sample != nil:
		summary, err := p.Sample(ctx, *c.Sample, c.Seed)
		if err == nil {
			_, err = fmt.Fprintf(std.out, "no fault in %d checks among %d positions; a sample proves nothing\n", summary.Stored, p.Positions())
		}
		return err
	}
	bar := std.newProgress("Verifying")
	summary, err := p.Verify(ctx, threadsOrAll(c.Threads), func(done int) { bar.set(done, p.Positions()) })
	if bar.clear(); err != nil {
		return err
	}
	printClaims(std.out, p, summary)
	_, err = fmt.Fprintf(std.out, "verified: %d stored positions, and every line from them\n", summary.Stored)
	return err
}

func printClaims(out io.Writer, p *proof.Proof, summary proof.Summary) {
	for i, root := range p.Roots() {
		fmt.Fprintf(out, "%s: %s wins in %d from %s\n", movegen.Definition(p.Rules()), root.SideToMove(), summary.Lengths[i], movegen.FormatFEN(p.Rules(), &root))
	}
}
