package fit

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"strings"

	"conjure/eval/internal/nnue"
	"conjure/internal/base/phrase"
)

const (
	checkpointMagic   = "CONJCKPT"
	checkpointVersion = 4
)

// hasInputsOf reports whether the model's inputs are those of a checkpoint of that version.
func (t *Trainer) hasInputsOf(version uint32) bool {
	in := t.inputsOf(version)
	return in.Includes(t.model.inputs) && t.model.inputs.Includes(in)
}

// inputsOf returns the inputs of the network in a checkpoint, which only its version tells.
func (t *Trainer) inputsOf(version uint32) nnue.Inputs {
	all := t.data.inputs
	return [checkpointVersion + 1]nnue.Inputs{1: all.Basic(), 2: all, 3: all.Basic(), 4: all.Worthwhile()}[version]
}

// checkpointHeader begins a checkpoint. The description of the run follows, then
// the weights and Adam's two moments as 32-bit floats, and then a CRC-32 of all
// before it, little-endian.
type checkpointHeader struct {
	Magic   [len(checkpointMagic)]byte
	Version uint32
	// Run is the length of the description. Version 1 has a checksum in place of both.
	Run    uint32
	Epochs uint32 // finished
}

// describe adds to the description of a run what the trainer knows of its data.
func (t *Trainer) describe(run string) string {
	d := &t.data
	size := fmt.Sprintf("%d positions with %d features", t.positions, d.features)
	if d.hasSpilled() {
		size += streamedMark
	}
	return strings.Join([]string{run, "variant " + d.rules.Name(), size}, phrase.Separator)
}

// streamedMark ends the description of a run whose data did not stay in memory.
const streamedMark = ", streamed"

// WasStreamed reports whether the data of a checkpoint was moved out of memory: see [Data.Stream]. It is false for a file that is no checkpoint.
func WasStreamed(file []byte) bool {
	var h checkpointHeader
	size, err := binary.Decode(file, binary.LittleEndian, &h)
	return err == nil && h.Version > 1 && int64(h.Run) <= int64(len(file)-size) && bytes.HasSuffix(file[size:][:h.Run], []byte(streamedMark))
}

func (t *Trainer) state() []*tensor {
	return []*tensor{&t.model.weights, &t.optimizer.mean, &t.optimizer.square}
}

// Checkpoint returns the state after the last finished epoch. run describes what
// must stay the same for the training to go on: the settings, and how the
// labels were made.
func (t *Trainer) Checkpoint(run string) []byte {
	run = t.describe(run)
	h := checkpointHeader{[len(checkpointMagic)]byte([]byte(checkpointMagic)), 2, uint32(len(run)), uint32(t.epoch)}
	for !t.hasInputsOf(h.Version) { // version 1 describes the run in another way, and is only read
		h.Version++
	}
	file, _ := binary.Append(nil, binary.LittleEndian, h) // cannot fail: all the parts have fixed sizes
	file = append(file, run...)
	for _, part := range t.state() {
		file, _ = binary.Append(file, binary.LittleEndian, part.all)
	}
	return binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file))
}

// Restore resumes from a checkpoint, which must have been made with the same data and run.
func (t *Trainer) Restore(file []byte, run string) error {
	var h checkpointHeader
	end := max(len(file)-crc32.Size, 0)
	in := bytes.NewBuffer(file[:end])
	switch err := binary.Read(in, binary.LittleEndian, &h); {
	case err != nil || string(h.Magic[:]) != checkpointMagic:
		return errors.New("this is not a checkpoint")
	case h.Version < 1 || h.Version > checkpointVersion:
		return fmt.Errorf("the checkpoint has format version %d; this build reads versions 1 to %d", h.Version, checkpointVersion)
	case crc32.ChecksumIEEE(file[:end]) != binary.LittleEndian.Uint32(file[end:]):
		return errors.New("the checkpoint is damaged: its checksum is wrong")
	}
	if err := t.checkRun(h, in, run); err != nil {
		return err
	}
	if !t.hasInputsOf(h.Version) { // a run keeps the inputs that it began with
		t.setModel(newModel(t.inputsOf(h.Version), t.model.Shape, t.settings.Seed))
	}
	for _, part := range t.state() {
		if err := binary.Read(in, binary.LittleEndian, part.all); err != nil {
			return fmt.Errorf("the checkpoint is damaged: %w", err)
		}
	}
	t.epoch = int(h.Epochs)
	t.model.quantise()
	return nil
}

// checkRun reads the description that follows a header, and compares it with the present run.
func (t *Trainer) checkRun(h checkpointHeader, in *bytes.Buffer, run string) error {
	const other = "the checkpoint was made with other data or settings"
	if h.Version == 1 {
		if d := &t.data; h.Run != crc32.ChecksumIEEE(fmt.Append(nil, run, d.rules.Name(), t.positions, d.basicFeatures)) {
			return errors.New(other)
		}
		return nil
	}
	if difference := phrase.Difference(string(in.Next(int(min(h.Run, math.MaxInt32)))), t.describe(run)); difference != "" {
		return errors.New(other + difference)
	}
	return nil
}
