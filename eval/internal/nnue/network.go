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
	// InputOne is 1.0 in the accumulator, and the upper limit of the activation. Other engines call it QA.
	InputOne = 255
	// OutputOne is 1.0 in the output weights, or QB. They lie within ±MaxOutputWeight, so that one of them times a clipped
	// value fits 16 bits.
	OutputOne       = 64
	MaxOutputWeight = 127
	// ScorePerUnit is the score for an output of 1.0. The mover is expected to
	// make 1 / (1 + exp(-score/ScorePerUnit)) of the points.
	ScorePerUnit = 300
)

// Weights are a network's quantised parameters. Both perspectives use the same ones.
type Weights struct {
	Shape
	Inputs Inputs
	// Rows is the feature transformer: Hidden weights for each king bucket and, within that, each feature. Bias is one more
	// such row.
	Rows, Bias []int16
	// Output holds, for each output bucket, Hidden weights for the mover's half and then as many for the opponent's.
	Output []int16
	// OutputBias holds a bias for each output bucket, in units of InputOne*OutputOne.
	OutputBias []int32
}

// NewWeights returns weights that are all zero.
func NewWeights(in Inputs, s Shape) Weights {
	rows := memory.OnHugePages[int16](s.KingBuckets * in.Features() * s.Hidden)
	return Weights{s, in, rows, make([]int16, s.Hidden), make([]int16, s.OutputBuckets*2*s.Hidden), make([]int32, s.OutputBuckets)}
}

// Row returns the weights of a feature in a king bucket.
func (w *Weights) Row(kingBucket int, f Feature) []int16 {
	return w.Rows[kingBucket*len(w.Rows)/w.KingBuckets+int(f)*w.Hidden:][:w.Hidden]
}

// Network is a set of weights, ready to use. It is immutable.
type Network struct {
	weights      Weights
	kingBucketOf [2]KingBucketMap // by colour
	// transformers holds one for each pair of king buckets: see [Network.pairOf].
	transformers []transformer
	// outputs holds the output weights by output bucket and side to move, with those for White's half first, as in an
	// accumulator.
	outputs [MaxOutputBuckets][2][]int16
}

// New returns the network with the given weights, which it keeps.
func New(w Weights) *Network {
	in := w.Inputs
	n := &Network{weights: w, transformers: make([]transformer, w.KingBuckets*w.KingBuckets)}
	for c := board.White; c <= board.Black; c++ {
		n.kingBucketOf[c] = w.KingBucketsSeenBy(in.rules.Geometry(), c, false)
	}
	for pair := range n.transformers {
		l, white, black := &n.transformers[pair], pair/w.KingBuckets, pair%w.KingBuckets
		l.planes, l.width, l.rows, l.first = in.planes, w.Hidden, w.Rows, white*in.Features()*w.Hidden
		for f := range Feature(in.Features()) {
			if l.opposite[f] = n.transformers[0].opposite[f] + int16((black-white)*in.Features()); pair == 0 {
				l.opposite[f] = int16(in.Opposite(f))
			}
		}
	}
	for bucket := range w.OutputBuckets {
		output := w.Output[bucket*2*w.Hidden:][:2*w.Hidden]
		n.outputs[bucket] = [2][]int16{output, slices.Concat(output[w.Hidden:], output[:w.Hidden])}
	}
	return n
}

// pairOf returns one index for White's and Black's king buckets together.
func (n *Network) pairOf(p *board.Position) int {
	if n.weights.KingBuckets == 1 {
		return 0
	}
	return int(n.kingBucketOf[board.White][King(p, board.White)])*n.weights.KingBuckets + int(n.kingBucketOf[board.Black][King(p, board.Black)])
}

// Handle lets a public type carry a network, which only this module can then reach.
type Handle struct{ network *Network }

// NewHandle returns a handle on n.
func NewHandle(n *Network) Handle { return Handle{n} }

func (h Handle) held() *Network { return h.network }

// Of returns the network of whatever embeds a [Handle].
func Of(holder interface{ held() *Network }) *Network { return holder.held() }

// Weights returns the network's parameters, for reading only.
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
