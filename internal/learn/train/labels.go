package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"conjure/board"
	"conjure/eval/fit"
	"conjure/internal/learn/traindata"
	"conjure/movegen"
)

// heldOutEvery is how many games there are for each that is kept from training.
// Whole games are kept, since the positions of one game are much alike.
const heldOutEvery = 20

// load reads the files, last to first, so that a position's labels come from
// the latest file that has it.
func load(ctx context.Context, paths []string, lambda float64) (*fit.Data, error) {
	data := new(fit.Data)
	for _, path := range slices.Backward(paths) {
		if err := addFile(ctx, data, path, lambda); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return data, nil
}

func addFile(ctx context.Context, data *fit.Data, path string, lambda float64) error {
	file, err := os.Open(path)
	if err != nil {
		return errors.Unwrap(err) // the caller names the path
	}
	defer file.Close()
	r, err := traindata.NewReader(file)
	if err != nil {
		return err
	}
	rules, err := movegen.Lookup(r.Header.Variant)
	if err != nil {
		return err
	}
	if err := data.Begin(rules); err != nil {
		return err
	}
	start := movegen.NewGame(rules).Start()
	for ctx.Err() == nil {
		game, err := r.Next()
		if errors.Is(err, io.EOF) || errors.Is(err, traindata.ErrTorn) {
			return nil
		}
		if err == nil {
			err = addGame(data, &game, rules, start, lambda)
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

func addGame(data *fit.Data, game *traindata.Game, rules movegen.Rules, start *board.Position, lambda float64) error {
	var full error
	heldOut, labels := game.Index%heldOutEvery == 0, targets(game, lambda)
	illegal := game.Replay(rules, start, func(p *board.Position, ply int) { full = data.Add(p, labels[ply], heldOut) })
	return cmp.Or(illegal, full)
}

// targets returns the mover's label for each turn: its own score, blended by
// lambda with the next turn's label, and so on to the result. Later scores know
// more, and are less noisy than the bare result. A random move breaks the chain.
func targets(game *traindata.Game, lambda float64) []float32 {
	labels := make([]float32, len(game.Turns))
	next, known := float64(game.Outcome)/2, true // for the mover after this turn
	if len(game.Turns)%2 == 1 {
		next = 1 - next
	}
	for ply, turn := range slices.Backward(game.Turns) {
		label := fit.Label(turn.Score)
		if known {
			label += lambda * (1 - next - label)
		}
		labels[ply], next, known = float32(label), label, turn.Searched
	}
	return labels
}
