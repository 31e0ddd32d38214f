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

// An update takes about as long as 2000 examples for each king bucket. So a batch grows with the data, from minBatch examples
// up to maxBatch, as long as an epoch keeps minBatches.
const minBatch, maxBatch, minBatches = 4096, 16384, 1000

// warmUp is the number of updates over which the learning rate rises from zero. Early on all rows move the same way, and at
// the full rate their sum would push many hidden units out of the clipped range, where they get no gradient and die.
const warmUp = 400

// samplingFactor sets the sampling threshold, as a multiple of the mean magnitude of the last batch's deltas: see
// [worker.backward]. At 2.5 the held-out loss of a large run is already 1% higher.
const samplingFactor = 1.5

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
	// Mirrored lets a side whose king is on the left see the board mirrored. A network that is so stays so.
	Mirrored bool
}

// Check returns the error that [New] would find in the settings, so that it
// need not wait for the data.
func (s Settings) Check() error { return s.CheckFrom(nil) }

// CheckFrom is [Settings.Check] for [NewFrom].
func (s Settings) CheckFrom(network *eval.Network) error {
	_, err := s.sizes(weightsOf(network).Shape)
	return err
}

// Epoch reports on a finished epoch. A loss is the mean squared error in the expected share of the points.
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
	workers           []*worker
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
	if err := data.seal(); err != nil {
		return nil, err
	}
	if len(data.training) == 0 || len(data.heldOut) == 0 {
		return nil, ErrTooLittleData
	}
	m, err := firstModel(network, data, settings)
	if err != nil {
		return nil, err
	}
	data.seen = nil
	debug.FreeOSMemory() // so that the windows can reuse the memory of data.seen
	t := &Trainer{settings: settings, data: *data}
	t.training = window{data: &t.data, runs: t.data.training, repeats: true, chunkCap: chunkPositions}
	t.heldOut = window{data: &t.data, runs: t.data.heldOut, chunkCap: chunkPositions / 16}
	const bytesPerWeight, threadCopies, sharedCopies = 4, 2, 6 // Adam's moments, and checkpoints until they are collected
	tensors := memory.Bytes(len(m.weights.all)) * bytesPerWeight * memory.Bytes(settings.Threads*threadCopies+sharedCopies)
	if err := memory.Check(tensors + t.training.size() + t.heldOut.size()); err != nil {
		return nil, fmt.Errorf("training on %d threads: %w", settings.Threads, err)
	}
	*data = Data{}
	for s := range t.data.samplesOf(t.data.training) {
		t.positions += s.copies()
	}
	if err := t.data.failure(); err != nil {
		return nil, err
	}
	t.setModel(m)
	return t, nil
}

// setModel readies the trainer to fit m. Examples that were unpacked before may have other inputs, and are not used again.
func (t *Trainer) setModel(m *model) {
	t.model, t.optimizer, t.workers = m, optimizer{m.newTensor(), m.newTensor()}, nil
	for range max(t.settings.Threads, 1) {
		t.workers = append(t.workers, newWorker(m))
	}
	t.training.inputs, t.training.whole = m.inputs, false
	t.heldOut.inputs, t.heldOut.whole = m.inputs, false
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
	inputs := data.inputs.Worthwhile()
	if !inputs.Includes(old.Inputs) {
		inputs = data.inputs
	}
	m := newModel(inputs, shape, settings.Seed)
	if network != nil {
		m.warmStart(old)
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
	batchSize := min(max(t.positions/minBatches, minBatch), maxBatch)
	perEpoch := (t.positions + batchSize - 1) / batchSize
	total, learnt := t.settings.Epochs*perEpoch, 0
	var loss, threshold float64
	random := rand.New(rand.NewPCG(t.settings.Seed, uint64(t.epoch)+1))
	err := t.training.pass(len(t.workers), random, func(refs []exampleRef) error {
		for batch := range slices.Chunk(refs, batchSize) {
			if err := ctx.Err(); err != nil {
				return err
			}
			batchLoss, deltaSum := t.distribute(&t.training, batch, threshold, func(l *worker, i int, e example) { l.backward(e, i%2 == 1, draw(i)) })
			loss, threshold, learnt = loss+batchLoss, samplingFactor*deltaSum/float64(len(batch)), learnt+len(batch)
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
	heldOutLoss, err := t.heldOutLoss()
	if err != nil {
		return Epoch{}, err
	}
	t.epoch++
	return Epoch{t.epoch, learnt, loss / float64(learnt), heldOutLoss}, nil
}

// draw returns the number from 0 to 1 that decides whether example i of a batch is sampled. These numbers are evenly spread,
// and need not be random since the batch is shuffled.
func draw(i int) float32 {
	const goldenRatio = 40503 // 2^16 divided by the golden ratio
	return float32(uint16(i*goldenRatio)) / (1 << 16)
}

// rate returns the learning rate of update number n, from 1.
func (t *Trainer) rate(n, total int) float64 {
	return t.settings.Rate * (1 + math.Cos(math.Pi*float64(n-1)/float64(total))) / 2 * min(float64(n)/float64(min(warmUp, total/4+1)), 1)
}

func (t *Trainer) heldOutLoss() (mean float64, err error) {
	err = t.heldOut.pass(len(t.workers), nil, func(refs []exampleRef) error {
		loss, _ := t.distribute(&t.heldOut, refs, 0, func(l *worker, _ int, e example) { l.forward(e, false) })
		mean += loss / float64(positionsIn(t.heldOut.runs))
		return nil
	})
	return mean, err
}

// distribute divides examples among the workers, and returns their totals.
func (t *Trainer) distribute(w *window, refs []exampleRef, threshold float64, work func(l *worker, i int, e example)) (loss, deltaSum float64) {
	inParallel(len(t.workers), len(refs), func(thread, first, end int) {
		l := t.workers[thread]
		l.begin(float32(threshold))
		for i := first; i < end; i++ {
			prefetch(w.at(refs[min(i+2, end-1)]))
			work(l, i, w.at(refs[i]))
		}
		l.flush()
	})
	for _, l := range t.workers {
		loss, deltaSum = loss+l.loss, deltaSum+l.deltaSum
	}
	return loss, deltaSum
}

// update takes an optimiser step with the workers' gradients. It goes plane by plane, so that each stays in the cache.
func (t *Trainer) update(s step) {
	m := t.model
	inParallel(len(t.workers), len(m.occurring), func(_, first, end int) {
		for plane := first; plane < end; plane++ {
			t.optimizer.updatePlane(m, t.workers, plane, s)
			m.quantisePlane(plane)
		}
	})
	t.optimizer.updateRest(m, t.workers, s)
	m.quantiseRest()
}

// inParallel divides the indexes below n among threads, and waits for them. Thread 0 is the calling goroutine.
func inParallel(threads, n int, work func(thread, first, end int)) {
	var others sync.WaitGroup
	bound := func(thread int) int { return int(int64(thread) * int64(n) / int64(threads)) }
	for thread := 1; thread < threads; thread++ {
		others.Go(func() { work(thread, bound(thread), bound(thread+1)) })
	}
	work(0, 0, bound(1))
	others.Wait()
}
