package durable

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// Checkpoint is the file in which a long computation keeps its work until its result is written.
type Checkpoint struct {
	Path string
	// Resuming says that the file holds the work of an earlier run.
	Resuming bool
	file     *AtomicFile
}

// CheckpointPath returns the path of the checkpoint that belongs to an output file.
func CheckpointPath(output string) string { return output + ".checkpoint" }

// Save replaces the checkpoint's contents.
func (c *Checkpoint) Save(contents []byte) error { return c.file.Replace(bytes.NewReader(contents)) }

// Compute writes what work returns to output, which must be a new file, and then removes the checkpoint that work
// must have saved. Both files are locked meanwhile. It refuses the checkpoint of an earlier run unless resume is set.
func Compute(output string, resume bool, work func(*Checkpoint) ([]byte, error)) (err error) {
	file, err := Claim(output)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Release()) }()
	if err := file.CheckNew(); err != nil {
		return err
	}
	c := &Checkpoint{Path: CheckpointPath(output)}
	if c.file, err = Claim(c.Path); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.file.Release()) }()

	_, err = os.Stat(c.Path)
	if c.Resuming = err == nil; c.Resuming && !resume {
		return fmt.Errorf("%s exists; add --resume to go on from it", c.Path)
	} else if !c.Resuming && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	contents, err := work(c)
	if err != nil {
		return err
	}
	if err := file.Create(bytes.NewReader(contents)); err != nil {
		return err
	}
	return os.Remove(c.Path)
}
