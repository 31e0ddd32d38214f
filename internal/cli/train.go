package cli

import (
	"context"
	"errors"
	"fmt"

	"conjure/eval/fit"
	"conjure/internal/learn/train"
)

type trainCommand struct {
	skipBadFlag

	Data    []string `arg:"" type:"path" help:"Files from \"conjure selfplay\", oldest first."`
	Output  string   `required:"" type:"path" placeholder:"FILE" help:"Where to write the network."`
	Hidden  int      `default:"128" placeholder:"N" help:"The width of the hidden layer, a multiple of 64 (default: ${default})."`
	Epochs  int      `default:"12" placeholder:"N" help:"Passes over the data (default: ${default})."`
	Rate    float64  `default:"0.008" placeholder:"X" help:"The highest learning rate (default: ${default})."`
	Decay   float64  `default:"0.3" placeholder:"X" help:"The weight decay (default: ${default})."`
	Lambda  float64  `default:"0.7" placeholder:"X" help:"What a label rests on, from 0 (the score) to 1 (the result) (default: ${default})."`
	Seed    uint64   `default:"1" placeholder:"N" help:"Chooses the first weights and the order of the data (default: ${default})."`
	Threads int      `placeholder:"N" help:"Threads to train on (default: all cores)."`
	Resume  bool     `help:"Go on from the checkpoint beside the output."`
}

func (*trainCommand) Help() string {
	return `Prints the loss after each epoch, and the loss on one game in twenty that is
kept out of training. Play with the network by setting the option EvalFile.

Example:

	conjure train --output heaven.nnue heaven-1.data heaven-2.data`
}

// Validate refuses numbers out of range.
func (c *trainCommand) Validate() error {
	within := func(x, least, most float64) bool { return x >= least && x <= most }
	switch {
	case c.Epochs < 1 || c.Epochs > 100_000:
		return errors.New("--epochs must be from 1 to 100000")
	case !within(c.Rate, 1e-9, 1) || !within(c.Lambda, 0, 1) || !within(c.Decay, 0, 1):
		return errors.New("--rate must be above 0, and --rate, --decay and --lambda from 0 to 1")
	}
	return checkThreads(c.Threads)
}

func (c *trainCommand) Run(ctx context.Context, std *streams) error {
	bar := std.newProgress("batches")
	defer bar.clear()
	out := bar.above(std.out)
	err := train.Run(ctx, train.Job{
		Settings: train.Settings{Hidden: c.Hidden, Epochs: c.Epochs, Rate: c.Rate, Decay: c.Decay, Lambda: c.Lambda, Seed: c.Seed},
		Data:     c.Data, Output: c.Output, Resume: c.Resume, Threads: threadsOrAll(c.Threads),
		Notices: c.notices(std), Progress: bar.set,
		Report: func(e fit.Epoch) {
			fmt.Fprintf(out, "epoch %d of %d: loss %.6f on %d positions, held-out loss %.6f\n", e.Number, c.Epochs, e.Loss, e.Positions, e.HeldOutLoss)
		},
	})
	if err == nil {
		_, err = fmt.Fprintln(out, "wrote", c.Output)
	}
	return err
}
