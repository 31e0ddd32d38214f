// Package fit trains a network on labelled positions. Package eval plays with
// the result, and "conjure train" is this with labels from self-play.
package fit

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"conjure/eval/internal/nnue"
	"conjure/internal/base/memory"
)

// batchSize is the number of samples in one update.
const batchSize = 4096

// warmUp is the number of updates over which the rate rises from nothing. Early
// on all rows move the same way, and at the full rate their sum would throw many
// hidden units out of the clipped range, where they learn no more.
const warmUp = 400

// ErrTooLittleData says that there is no position to learn, or none held out.
var ErrTooLittleData = errors.New("the data is too small")

// Settings decide, with the data, what network comes out.
type Settings struct {
	// Hidden is the width of the hidden layer: a multiple of 64, up to 1024.
	Hidden int
	// Epochs is the number of passes over the data.
	Epochs int
	// Rate is the highest learning rate; it falls along half a cosine.
	Rate float64
	// Decay is the weight decay, relative to the rate.
	Decay float64
	// Seed chooses the first weights and the order of the data.
	Seed uint64
	// Threads is at least 1. It changes only how sums are rounded.
	Threads int
}

// Check returns the error that [New] would find in the settings, so that it
// need not wait for the data.
func (s Settings) Check() error { return nnue.CheckHidden(s.Hidden) }

// Epoch tells how training stands. A loss is the mean squared error in the
// expected share of the points.
type Epoch struct {
	Number, Positions int
	Loss, HeldOutLoss float64
}

// Trainer is a network in training. It is not safe for concurrent use.
type Trainer struct {
	settings  Settings
	data      Data
	model     *model
	optimizer optimizer
	learners  []*learner
	epoch     int // finished
}

// New returns a trainer with random weights. It takes over the positions, and
// leaves data empty.
func New(data *Data, settings Settings) (*Trainer, error) {
	if err := settings.Check(); err != nil {
		return nil, err
	}
	if len(data.training) == 0 || len(data.heldOut) == 0 {
		return nil, ErrTooLittleData
	}
	m := newModel(data.rules, settings.Hidden, rand.New(rand.NewPCG(settings.Seed, 0)))
	const bytesPerWeight, sharedCopies = 4, 6 // Adam's averages, and checkpoints until they are collected
	if err := memory.Check(memory.Bytes(len(m.weights.all)) * bytesPerWeight * memory.Bytes(settings.Threads+sharedCopies)); err != nil {
		return nil, fmt.Errorf("training on %d threads: %w", settings.Threads, err)
	}
	t := &Trainer{settings: settings, data: *data, model: m, optimizer: optimizer{m.newTensor(), m.newTensor()}}
	*data, t.data.seen = Data{}, nil
	t.data.repeatCommon()
	for range max(settings.Threads, 1) {
		t.learners = append(t.learners, newLearner(m))
	}
	return t, nil
}

// Done reports whether all the epochs are finished.
func (t *Trainer) Done() bool { return t.epoch >= t.settings.Epochs }

// Network returns the file of the network as it stands, for [eval.ReadNetwork].
func (t *Trainer) Network() []byte { return t.model.network().Encode() }

// RunEpoch makes the next pass over the data. It calls progress, unless that is
// nil, after each batch. If ctx ends first, the weights are part way through
// the pass: go on from a checkpoint.
func (t *Trainer) RunEpoch(ctx context.Context, progress func(batches, total int)) (Epoch, error) {
	if t.Done() {
		return Epoch{}, errors.New("all the epochs are finished")
	}
	samples := slices.Clone(t.data.training)
	rand.New(rand.NewPCG(t.settings.Seed, uint64(t.epoch)+1)).Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
	perEpoch := (len(samples) + batchSize - 1) / batchSize
	done, total := t.epoch*perEpoch, t.settings.Epochs*perEpoch
	var loss float64
	for batch := range slices.Chunk(samples, batchSize) {
		if err := ctx.Err(); err != nil {
			return Epoch{}, err
		}
		loss += t.inParallel(batch, func(l *learner, i int, s sample) { l.learn(&t.data, s, i%2 == 1) })
		rate := t.settings.Rate * (1 + math.Cos(math.Pi*float64(done)/float64(total))) / 2
		done++
		rate *= min(float64(done)/float64(min(warmUp, total/4+1)), 1)
		t.optimizer.step(&t.model.weights, t.totalGradient(), done, len(batch), rate, t.settings.Decay)
		t.model.merge()
		if progress != nil {
			progress(done, total)
		}
	}
	t.epoch++
	heldOut := t.inParallel(t.data.heldOut, func(l *learner, _ int, s sample) { l.judge(&t.data, s, false) })
	return Epoch{t.epoch, len(samples), loss / float64(len(samples)), heldOut / float64(len(t.data.heldOut))}, nil
}

// inParallel shares samples among the learners, and returns their total loss.
func (t *Trainer) inParallel(samples []sample, work func(l *learner, i int, s sample)) (loss float64) {
	var threads sync.WaitGroup
	for n, l := range t.learners {
		threads.Go(func() {
			l.loss = 0
			for i := n * len(samples) / len(t.learners); i < (n+1)*len(samples)/len(t.learners); i++ {
				work(l, i, samples[i])
			}
		})
	}
	threads.Wait()
	for _, l := range t.learners {
		loss += l.loss
	}
	return loss
}

// totalGradient moves all learners' gradients into the first one's, and completes that.
func (t *Trainer) totalGradient() *tensor {
	total := &t.learners[0].gradient
	for _, l := range t.learners[1:] {
		for i, g := range l.gradient.all {
			total.all[i] += g
		}
		clear(l.gradient.all)
	}
	t.model.shareGradient(total)
	return total
}
