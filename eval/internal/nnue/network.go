package nnue

import (
	"cmp"
	"slices"

	"conjure/board"
	"conjure/internal/base/memory"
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
)

// Weights are a network's numbers, as one side sees the board.
type Weights struct {
	Shape
	Inputs Inputs
	// Rows holds Hidden numbers for each zone and, within that, each feature. Bias is one more such row.
	Rows, Bias []int16
	// Output holds, for each bucket, Hidden numbers for the mover's half and then the opponent's.
	Output []int16
	// OutputBias holds a number for each bucket, in units of InputOne*OutputOne.
	OutputBias []int32
}

// NewWeights returns weights that are all zero.
func NewWeights(in Inputs, s Shape) Weights {
	rows := memory.OnHugePages[int16](s.Zones * in.Features() * s.Hidden)
	return Weights{s, in, rows, make([]int16, s.Hidden), make([]int16, s.Buckets*2*s.Hidden), make([]int32, s.Buckets)}
}

// Row returns the row of a feature in a zone.
func (w *Weights) Row(zone int, f Feature) []int16 {
	return w.Rows[zone*len(w.Rows)/w.Zones+int(f)*w.Hidden:][:w.Hidden]
}

// Network is a set of weights, ready to use. It is immutable.
type Network struct {
	weights Weights
	zoneOf  [2]ZoneMap // by colour
	// layers holds one for each pair of zones: see [Network.pairOf].
	layers []layer
	// outputs holds the output weights in the order of the halves, by bucket and side to move.
	outputs [MaxBuckets][2][]int16
}

// New returns the network with the given weights, which it keeps.
func New(w Weights) *Network {
	in := w.Inputs
	n := &Network{weights: w, layers: make([]layer, w.Zones*w.Zones)}
	for c := board.White; c <= board.Black; c++ {
		n.zoneOf[c] = w.ZonesSeenBy(in.rules.Geometry(), c, false)
	}
	for pair := range n.layers {
		l, white, black := &n.layers[pair], pair/w.Zones, pair%w.Zones
		l.planes, l.width, l.rows, l.first = in.planes, w.Hidden, w.Rows, white*in.Features()*w.Hidden
		for f := range Feature(in.Features()) {
			if l.opposite[f] = n.layers[0].opposite[f] + int16((black-white)*in.Features()); pair == 0 {
				l.opposite[f] = int16(in.Opposite(f))
			}
		}
	}
	for bucket := range w.Buckets {
		output := w.Output[bucket*2*w.Hidden:][:2*w.Hidden]
		n.outputs[bucket] = [2][]int16{output, slices.Concat(output[w.Hidden:], output[:w.Hidden])}
	}
	return n
}

// pairOf numbers the zones of both sides together.
func (n *Network) pairOf(p *board.Position) int {
	if n.weights.Zones == 1 {
		return 0
	}
	return int(n.zoneOf[board.White][King(p, board.White)])*n.weights.Zones + int(n.zoneOf[board.Black][King(p, board.Black)])
}

// Handle lets a public type carry a network, which only this module can then reach.
type Handle struct{ network *Network }

// NewHandle returns a handle on n.
func NewHandle(n *Network) Handle { return Handle{n} }

func (h Handle) held() *Network { return h.network }

// Of returns the network of whatever embeds a [Handle].
func Of(holder interface{ held() *Network }) *Network { return holder.held() }

// Weights returns the network's numbers, for reading only.
func (n *Network) Weights() *Weights { return &n.weights }

// Rules returns the variant that the network is for.
func (n *Network) Rules() movegen.Rules { return n.weights.Inputs.rules }

// inputLabels says what a network sees of each built-in game and of the games made from it. Games with the same label accept
// each other's networks and training data, so they must have the same family, board and attacks.
var inputLabels = map[string]string{
	"chess": "creation", "creation": "creation", "chessfree60": "chessfree60", "chessfree60-6x6": "chessfree60-6x6",
	"heaven": "heaven", "heaven-b": "heaven-b",
}

// Shared reports whether one network can serve two variants. A game without a label shares with no other.
func Shared(a, b movegen.Rules) bool {
	return cmp.Or(spec.Entry(inputLabels, a), a.Name()) == cmp.Or(spec.Entry(inputLabels, b), b.Name())
}
