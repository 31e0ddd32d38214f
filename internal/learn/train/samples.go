package train

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"conjure/board"
	"conjure/internal/learn/traindata"
	"conjure/internal/nnue"
	"conjure/movegen"
	"conjure/search/engine"
)

// heldOutEvery is how many games there are for each that is kept from training.
// Whole games are kept, since the positions of one game are much alike.
const heldOutEvery = 20

// sample is a position with the share of the points that its mover should expect.
type sample struct {
	first     uint32 // index in dataset.features
	count     uint8
	black     bool // to move
	symmetric bool
	sightings uint8 // how many labels target is the mean of
	target    float32
}

// dataset is all the positions of a run.
type dataset struct {
	rules             movegen.Rules
	features          []nnue.Feature // of all samples, as White sees them
	training, heldOut []sample

	// Only while loading:
	seen      map[board.Key]place
	fileStart uint32 // where the present file's features begin
}

// place is where a position's sample is.
type place struct {
	index   uint32
	heldOut bool
}

func (d *dataset) set(heldOut bool) *[]sample {
	if heldOut {
		return &d.heldOut
	}
	return &d.training
}

func (d *dataset) featuresOf(s sample) []nnue.Feature { return d.features[s.first:][:s.count] }

// load reads the files, last to first, so that a position's labels come from
// the latest file that has it.
func load(ctx context.Context, paths []string, lambda float64) (*dataset, error) {
	d := &dataset{seen: map[board.Key]place{}}
	for _, path := range slices.Backward(paths) {
		d.fileStart = uint32(len(d.features))
		if err := d.addFile(ctx, path, lambda); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	if d.seen = nil; len(d.training) == 0 || len(d.heldOut) == 0 {
		return nil, fmt.Errorf("the data is too small: it takes at least %d games", heldOutEvery)
	}
	d.repeatCommon()
	return d, nil
}

// repeatCommon lets a position that was seen n times count the root of n times.
// Common positions decide games, and their labels are the surest, but at full
// weight they would crowd out the rest.
func (d *dataset) repeatCommon() {
	for _, s := range d.training {
		for copies := 2; copies*copies <= int(s.sightings); copies++ {
			d.training = append(d.training, s)
		}
	}
}

func (d *dataset) addFile(ctx context.Context, path string, lambda float64) error {
	file, err := os.Open(path)
	if err != nil {
		return errors.Unwrap(err) // the caller names the path
	}
	defer file.Close()
	r, err := traindata.NewReader(file)
	if err != nil {
		return err
	}
	variant, err := engine.Lookup(r.Header.Variant)
	if err != nil {
		return err
	}
	rules := variant.Rules()
	if d.rules != nil && !nnue.Shared(d.rules, rules) {
		return fmt.Errorf("its games are of %s, but others are of %s", rules.Name(), d.rules.Name())
	}
	d.rules = rules
	start := movegen.NewGame(rules).Start()
	for ctx.Err() == nil {
		game, err := r.Next()
		if errors.Is(err, io.EOF) || errors.Is(err, traindata.ErrTorn) {
			return nil
		}
		if err == nil {
			err = d.addGame(&game, start, lambda)
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (d *dataset) addGame(game *traindata.Game, start *board.Position, lambda float64) error {
	if len(d.features) > math.MaxInt32 {
		return errors.New("there are more positions than one run can hold")
	}
	heldOut := game.Index%heldOutEvery == 0
	set, inputs, labels := d.set(heldOut), nnue.NewInputs(d.rules), targets(game, lambda)
	return game.Replay(d.rules, start, func(p *board.Position, ply int) {
		if at, again := d.seen[p.Key()]; again {
			if s := &(*d.set(at.heldOut))[at.index]; s.first >= d.fileStart && s.sightings < math.MaxUint8 {
				s.sightings++
				s.target += (labels[ply] - s.target) / float32(s.sightings)
			}
			return
		}
		d.seen[p.Key()] = place{uint32(len(*set)), heldOut}
		first := len(d.features)
		d.features = inputs.Append(d.features, p)
		*set = append(*set, sample{
			first: uint32(first), count: uint8(len(d.features) - first), sightings: 1,
			black: p.SideToMove() == board.Black, symmetric: nnue.IsSymmetric(p), target: labels[ply],
		})
	})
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
		label := sigmoid(float64(turn.Score) / nnue.ScorePerUnit)
		if known {
			label += lambda * (1 - next - label)
		}
		labels[ply], next, known = float32(label), label, turn.Searched
	}
	return labels
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
