// Package train turns files of self-play into labels, has package fit learn
// them, and keeps the checkpoint and the network on disk.
package train

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"conjure/eval/fit"
)

// Settings decide, with the data and the number of threads, what network comes out.
// A checkpoint knows its run by how they print, so their order is part of its format.
type Settings struct {
	Hidden, Epochs int
	Rate, Decay    float64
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
	Report   func(fit.Epoch)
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
	t, err := job.newTrainer(ctx)
	if err != nil {
		return err
	}
	run := fmt.Sprint(job.Settings)
	if saved != nil {
		if err := t.Restore(saved, run); err != nil {
			return fmt.Errorf("%s: %w", checkpoint, err)
		}
	}
	for !t.Done() {
		epoch, err := t.RunEpoch(ctx, job.Progress)
		if err != nil {
			return err
		}
		if err := replaceFile(checkpoint, t.Checkpoint(run)); err != nil {
			return err
		}
		job.Report(epoch)
	}
	if err := replaceFile(job.Output, t.Network()); err != nil {
		return err
	}
	return os.Remove(checkpoint)
}

func (job *Job) newTrainer(ctx context.Context) (*fit.Trainer, error) {
	settings := fit.Settings{Hidden: job.Hidden, Epochs: job.Epochs, Rate: job.Rate, Decay: job.Decay, Seed: job.Seed, Threads: job.Threads}
	if err := settings.Check(); err != nil {
		return nil, err
	}
	data, err := load(ctx, job.Data, job.Lambda)
	if err != nil {
		return nil, err
	}
	t, err := fit.New(data, settings)
	if errors.Is(err, fit.ErrTooLittleData) {
		err = fmt.Errorf("%w: it takes at least %d games", err, heldOutEvery)
	}
	return t, err
}

// replaceFile writes a file whole or not at all, even if the process is killed.
func replaceFile(path string, contents []byte) error {
	scratch := fmt.Sprintf("%s.%d.tmp", path, os.Getpid())
	if err := os.WriteFile(scratch, contents, 0o666); err != nil {
		return errors.Join(err, os.RemoveAll(scratch))
	}
	return os.Rename(scratch, path)
}
