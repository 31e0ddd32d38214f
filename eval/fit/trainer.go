// Package fit trains a network on labelled positions. Package eval plays with
// the result, and "conjure train" is this with labels from self-play.
package fit

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"sync"

	"conjure/eval"
	"conjure/internal/base/memory"
	"conjure/internal/base/phrase"
)

// batchSize is the number of examples in one update.
const batchSize = 4096

// warmUp is the number of updates over which the rate rises from nothing. Early
// on all rows move the same way, and at the full rate their sum would throw many
// hidden units out of the clipped range, where they learn no more.
const warmUp = 400

// thrift is the typical slope, as a multiple of the last batch's mean: see [learner.learn].
// At 2.5 the held-out loss of a large run is already a hundredth higher.
const thrift = 1.5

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
	// KingBuckets is 1, 2, 4 or 8: each side's first layer depends on where its king is. 0 counts as 1.
	KingBuckets int
	// OutputBuckets is from 1 to 16: the last layer depends on the number of pieces. 0 counts as 1.
	OutputBuckets int
}

// Check returns the error that [New] would find in the settings, so that it
// need not wait for the data.
func (s Settings) Check() error { return s.CheckFrom(nil) }

// CheckFrom is [Settings.Check] for [NewFrom].
func (s Settings) CheckFrom(network *eval.Network) error {
	_, err := s.sizes(weightsOf(network).Shape)
	return err
}

// Epoch tells how training stands. A loss is the mean squared error in the
// expected share of the points.
type Epoch struct {
	Number, Positions int
	Loss, HeldOutLoss float64
}

// Trainer is a network in training. It is not safe for concurrent use.
type Trainer struct {
	settings          Settings
	data              Data
	model             *model
	optimizer         optimizer
	learners          []*learner
	training, heldOut window
	positions         int // in an epoch, with their copies
	epoch             int // finished
}

// New returns a trainer with random weights. It takes over the positions, and
// leaves data empty.
func New(data *Data, settings Settings) (*Trainer, error) {
	if err := settings.Check(); err != nil {
		return nil, err
	}
	return NewFrom(nil, data, settings)
}

// NewFrom is [New], but begins with a network's weights, unless that is nil.
// A width or a number of buckets that is zero is the network's. A larger one grows it.
func NewFrom(network *eval.Network, data *Data, settings Settings) (*Trainer, error) {
	if len(data.training) == 0 || len(data.heldOut) == 0 {
		return nil, ErrTooLittleData
	}
	m, err := firstModel(network, data, settings)
	if err != nil {
		return nil, err
	}
	data.seen = nil
	debug.FreeOSMemory() // so that the windows can take the place of what knew the keys
	t := &Trainer{settings: settings, data: *data, model: m}
	t.training = window{data: &t.data, runs: t.data.training, repeats: true, shelfCap: shelfPositions}
	t.heldOut = window{data: &t.data, runs: t.data.heldOut, shelfCap: shelfPositions / 16}
	const bytesPerWeight, threadCopies, sharedCopies = 4, 2, 6 // Adam's averages, and checkpoints until they are collected
	tensors := memory.Bytes(len(m.weights.all)) * bytesPerWeight * memory.Bytes(settings.Threads*threadCopies+sharedCopies)
	if err := memory.Check(tensors + t.training.size() + t.heldOut.size()); err != nil {
		return nil, fmt.Errorf("training on %d threads: %w", settings.Threads, err)
	}
	*data = Data{}
	for s := range t.data.samplesOf(t.data.training) {
		t.positions += s.copies()
	}
	t.optimizer = optimizer{m.newTensor(), m.newTensor()}
	for range max(settings.Threads, 1) {
		t.learners = append(t.learners, newLearner(m))
	}
	return t, nil
}

func firstModel(network *eval.Network, data *Data, settings Settings) (*model, error) {
	if network != nil && network.Evaluator(data.rules) == nil {
		return nil, fmt.Errorf("the network is not for %s", phrase.Excerpt(data.rules.Name()))
	}
	old := weightsOf(network)
	shape, err := settings.shapeFor(data, old.Shape)
	if err != nil {
		return nil, err
	}
	m := newModel(data.rules, shape, rand.New(rand.NewPCG(settings.Seed, 0)))
	if network != nil {
		m.inherit(old)
	}
	return m, nil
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
	perEpoch := (t.positions + batchSize - 1) / batchSize
	total, learnt := t.settings.Epochs*perEpoch, 0
	var loss, typical float64
	random := rand.New(rand.NewPCG(t.settings.Seed, uint64(t.epoch)+1))
	err := t.training.pass(len(t.learners), random, func(places []place) error {
		for batch := range slices.Chunk(places, batchSize) {
			if err := ctx.Err(); err != nil {
				return err
			}
			batchLoss, steepness := t.shareOut(&t.training, batch, typical, func(l *learner, i int, e example) { l.learn(e, i%2 == 1, luck(i)) })
			loss, typical, learnt = loss+batchLoss, thrift*steepness/float64(len(batch)), learnt+len(batch)
			done := t.epoch*perEpoch + (learnt+batchSize-1)/batchSize
			t.update(newStep(done, len(batch), t.rate(done, total), t.settings.Decay))
			if progress != nil {
				progress(done, total)
			}
		}
		return nil
	})
	if err != nil {
		return Epoch{}, err
	}
	t.epoch++
	return Epoch{t.epoch, learnt, loss / float64(learnt), t.heldOutLoss()}, nil
}

// luck spreads the places in a batch evenly from 0 to 1. Which example has which is random.
func luck(i int) float32 {
	const goldenRatio = 40503 // of 2^16
	return float32(uint16(i*goldenRatio)) / (1 << 16)
}

// rate returns the learning rate of update number n, from 1.
func (t *Trainer) rate(n, total int) float64 {
	return t.settings.Rate * (1 + math.Cos(math.Pi*float64(n-1)/float64(total))) / 2 * min(float64(n)/float64(min(warmUp, total/4+1)), 1)
}

func (t *Trainer) heldOutLoss() (mean float64) {
	_ = t.heldOut.pass(len(t.learners), nil, func(places []place) error { // nothing here fails
		loss, _ := t.shareOut(&t.heldOut, places, 0, func(l *learner, _ int, e example) { l.judge(e, false) })
		mean += loss / float64(positionsIn(t.heldOut.runs))
		return nil
	})
	return mean
}

// shareOut shares examples among the learners, and returns their totals.
func (t *Trainer) shareOut(w *window, places []place, typical float64, work func(l *learner, i int, e example)) (loss, steepness float64) {
	inParallel(len(t.learners), len(places), func(thread, first, end int) {
		l := t.learners[thread]
		l.begin(float32(typical))
		for i := first; i < end; i++ {
			prefetch(w.at(places[min(i+2, end-1)]))
			work(l, i, w.at(places[i]))
		}
		l.settle()
	})
	for _, l := range t.learners {
		loss, steepness = loss+l.loss, steepness+l.steepness
	}
	return loss, steepness
}

// update takes a step with the learners' gradients. It goes plane by plane, so that each stays in the cache.
func (t *Trainer) update(s step) {
	m := t.model
	inParallel(len(t.learners), len(m.occurring), func(_, first, end int) {
		for plane := first; plane < end; plane++ {
			t.optimizer.updatePlane(m, t.learners, plane, s)
			m.quantisePlane(plane)
		}
	})
	t.optimizer.updateRest(m, t.learners, s)
	m.quantiseRest()
}

// inParallel gives each thread its part of the numbers below n. The first is this goroutine.
func inParallel(threads, n int, work func(thread, first, end int)) {
	var others sync.WaitGroup
	bound := func(thread int) int { return int(int64(thread) * int64(n) / int64(threads)) }
	for thread := 1; thread < threads; thread++ {
		others.Go(func() { work(thread, bound(thread), bound(thread+1)) })
	}
	work(0, 0, bound(1))
	others.Wait()
}
