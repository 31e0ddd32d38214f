package nnue

import (
	"slices"

	"conjure/internal/base/spec"
	"conjure/movegen"
)

// The fixed-point units of a network.
const (
	// InputOne is 1.0 in the accumulator, and where it is clipped.
	InputOne = 255
	// OutputOne is 1.0 in the output weights. They lie within ±MaxOutputWeight,
	// so that one of them times a clipped value fits 16 bits.
	OutputOne       = 64
	MaxOutputWeight = 127
	// ScorePerUnit is the score for an output of 1.0. The mover is expected to
	// make 1 / (1 + exp(-score/ScorePerUnit)) of the points.
	ScorePerUnit = 300

	// The width of the hidden layer is a multiple of HiddenStep.
	HiddenStep = 64
	MaxHidden  = 1024
)

// Weights are a network's numbers, as one side sees the board.
type Weights struct {
	// Rows holds Hidden numbers for each feature, and Bias one more such row.
	Rows, Bias []int16
	// Output holds Hidden numbers for the mover's half and then the opponent's.
	Output []int16
	// OutputBias is in units of InputOne*OutputOne.
	OutputBias int32
}

// Network is a set of weights, ready to use. It is immutable.
type Network struct {
	inputs  Inputs
	weights Weights
	layer   layer
	// outputs holds the output weights in the order of the halves, by side to move.
	outputs [2][]int16
}

// New returns the network with the given weights, which it keeps.
func New(rules movegen.Rules, w Weights) *Network {
	n := &Network{inputs: NewInputs(rules), weights: w}
	n.layer.planes, n.layer.width, n.layer.rows = n.inputs.planes, len(w.Bias), w.Rows
	for f := range Feature(n.inputs.Features()) {
		n.layer.opposite[f] = n.inputs.Opposite(f)
	}
	n.outputs = [2][]int16{w.Output, slices.Concat(w.Output[n.layer.width:], w.Output[:n.layer.width])}
	return n
}

// Rules returns the variant that the network is for.
func (n *Network) Rules() movegen.Rules { return n.inputs.rules }

// Shared reports whether one network can serve two variants.
func Shared(a, b movegen.Rules) bool { return spec.Of(a).Network.Inputs == spec.Of(b).Network.Inputs }
