package fit

import (
	"errors"
	"fmt"
	"math"

	"conjure/board"
	"conjure/eval"
	"conjure/eval/internal/nnue"
	"conjure/internal/base/phrase"
	"conjure/movegen"
)

// sample is a position with the share of the points that its mover should expect.
type sample struct {
	first     uint32 // index in Data.features
	count     uint8
	black     bool // to move
	symmetric bool
	sightings uint8 // how many labels target is the mean of
	target    float32
}

// Data is labelled positions of one variant, or of several that share networks.
// The zero value is empty.
type Data struct {
	rules             movegen.Rules
	inputs            nnue.Inputs
	features          []nnue.Feature // of all samples, as White sees them
	training, heldOut []sample

	// Only until training begins:
	seen        map[board.Key]place
	sourceStart uint32 // where the present source's features begin
}

// place is where a position's sample is.
type place struct {
	index   uint32
	heldOut bool
}

func (d *Data) set(heldOut bool) *[]sample {
	if heldOut {
		return &d.heldOut
	}
	return &d.training
}

func (d *Data) featuresOf(s sample) []nnue.Feature { return d.features[s.first:][:s.count] }

// Begin starts a source of positions, such as a file. A position's label is the
// mean of those in the first source that has it, so give the best source first.
// The network is named for the variant of the last.
func (d *Data) Begin(rules movegen.Rules) error {
	if d.rules != nil && !nnue.Shared(d.rules, rules) {
		return fmt.Errorf("its games are of %s, but others are of %s", phrase.Excerpt(rules.Name()), phrase.Excerpt(d.rules.Name()))
	}
	if d.seen == nil {
		d.seen = map[board.Key]place{}
	}
	d.rules, d.inputs, d.sourceStart = rules, nnue.NewInputs(rules), uint32(len(d.features))
	return nil
}

// Add adds a position of the present source, labelled with the share of the
// points, 0 to 1, that its mover should expect. One that is held out is not
// learnt, and only shows how well the network does on what it has not seen.
func (d *Data) Add(p *board.Position, label float32, heldOut bool) error {
	switch {
	case d.seen == nil:
		return errors.New("a position is added outside a source")
	case len(d.features) > math.MaxInt32:
		return errors.New("there are more positions than one run can hold")
	}
	if at, again := d.seen[p.Key()]; again {
		if s := &(*d.set(at.heldOut))[at.index]; s.first >= d.sourceStart && s.sightings < math.MaxUint8 {
			s.sightings++
			s.target += (label - s.target) / float32(s.sightings)
		}
		return nil
	}
	set, first := d.set(heldOut), len(d.features)
	d.seen[p.Key()] = place{uint32(len(*set)), heldOut}
	d.features = d.inputs.Append(d.features, p)
	*set = append(*set, sample{
		first: uint32(first), count: uint8(len(d.features) - first), sightings: 1,
		black: p.SideToMove() == board.Black, symmetric: nnue.IsSymmetric(p), target: label,
	})
	return nil
}

// repeatCommon lets a position that was seen n times count the root of n times.
// Common positions decide games, and their labels are the surest, but at full
// weight they would crowd out the rest.
func (d *Data) repeatCommon() {
	for _, s := range d.training {
		for copies := 2; copies*copies <= int(s.sightings); copies++ {
			d.training = append(d.training, s)
		}
	}
}

// Label returns the share of the points that a network's score stands for.
func Label(score eval.Score) float64 { return sigmoid(float64(score) / nnue.ScorePerUnit) }

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
