// Package train fits a network to self-play data.
package train

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"sync"

	"conjure/internal/nnue"
)

// batchSize is the number of samples in one update.
const batchSize = 4096

// warmUp is the number of updates over which the rate rises from nothing. Early
// on all rows move the same way, and at the full rate their sum would throw many
// hidden units out of the clipped range, where they learn no more.
const warmUp = 400

// Settings decide, with the data and the number of threads, what network comes out.
type Settings struct {
	Hidden, Epochs int
	// Rate is the highest learning rate; it falls along half a cosine.
	Rate float64
	// Decay is the weight decay, relative to the rate.
	Decay float64
	// Lambda is the weight, from 0 to 1, of later play in a position's label.
	Lambda float64
	Seed   uint64
}

// Job describes a run of training.
type Job struct {
	Settings
	// Data are the paths of the self-play files, oldest first.
	Data []string
	// Output is the network's path. Until it is written, a checkpoint beside it
	// holds the last finished epoch, from which Resume goes on.
	Output  string
	Resume  bool
	Threads int
	// Progress is called after each batch, and Report after each epoch.
	Progress func(batches, total int)
	Report   func(Epoch)
}

// Epoch tells how training stands. A loss is the mean squared error in the
// expected share of the points.
type Epoch struct {
	Number, Positions int
	Loss, HeldOutLoss float64
}

// trainer is a job under way.
type trainer struct {
	*Job
	data      *dataset
	model     *model
	optimizer optimizer
	learners  []*learner
	epoch     int // finished
}

// Run trains a network and writes it. It overwrites no file but its own checkpoint.
func Run(ctx context.Context, job Job) error {
	checkpoint := job.Output + ".checkpoint"
	if _, err := os.Lstat(job.Output); err == nil {
		return fmt.Errorf("%s exists; choose another name", job.Output)
	}
	saved, err := os.ReadFile(checkpoint)
	switch {
	case err == nil && !job.Resume:
		return fmt.Errorf("%s exists; add --resume to go on from it", checkpoint)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	}
	if err := nnue.CheckHidden(job.Hidden); err != nil {
		return err
	}
	data, err := load(ctx, job.Data, job.Lambda)
	if err != nil {
		return err
	}
	t := newTrainer(&job, data)
	if saved != nil {
		if err := t.restore(saved); err != nil {
			return fmt.Errorf("%s: %w", checkpoint, err)
		}
	}
	for t.epoch < job.Epochs {
		if err := t.runEpoch(ctx, checkpoint); err != nil {
			return err
		}
	}
	if err := replaceFile(job.Output, t.model.network().Encode()); err != nil {
		return err
	}
	return os.Remove(checkpoint)
}

func newTrainer(job *Job, data *dataset) *trainer {
	m := newModel(data.rules, job.Hidden, rand.New(rand.NewPCG(job.Seed, 0)))
	t := &trainer{Job: job, data: data, model: m, optimizer: optimizer{m.newTensor(), m.newTensor()}}
	for range job.Threads {
		t.learners = append(t.learners, newLearner(m))
	}
	return t
}

func (t *trainer) runEpoch(ctx context.Context, checkpoint string) error {
	samples := slices.Clone(t.data.training)
	rand.New(rand.NewPCG(t.Seed, uint64(t.epoch)+1)).Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
	perEpoch := (len(samples) + batchSize - 1) / batchSize
	done, total := t.epoch*perEpoch, t.Epochs*perEpoch
	var loss float64
	for batch := range slices.Chunk(samples, batchSize) {
		if err := ctx.Err(); err != nil {
			return err
		}
		loss += t.inParallel(batch, func(l *learner, i int, s sample) { l.learn(t.data, s, i%2 == 1) })
		rate := t.Rate * (1 + math.Cos(math.Pi*float64(done)/float64(total))) / 2
		done++
		rate *= min(float64(done)/float64(min(warmUp, total/4+1)), 1)
		t.optimizer.step(&t.model.weights, t.totalGradient(), done, len(batch), rate, t.Decay)
		t.model.merge()
		t.Progress(done, total)
	}
	t.epoch++
	if err := t.saveCheckpoint(checkpoint); err != nil {
		return err
	}
	heldOut := t.inParallel(t.data.heldOut, func(l *learner, _ int, s sample) { l.judge(t.data, s, false) })
	t.Report(Epoch{t.epoch, len(samples), loss / float64(len(samples)), heldOut / float64(len(t.data.heldOut))})
	return nil
}

// inParallel shares samples among the learners, and returns their total loss.
func (t *trainer) inParallel(samples []sample, work func(l *learner, i int, s sample)) (loss float64) {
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
func (t *trainer) totalGradient() *tensor {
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
