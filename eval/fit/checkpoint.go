package fit

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

const (
	checkpointMagic   = "CONJCKPT"
	checkpointVersion = 1
)

// checkpointHeader begins a checkpoint. The weights and Adam's two averages
// follow as 32-bit floats, and then a CRC-32 of all before it, little-endian.
type checkpointHeader struct {
	Magic   [len(checkpointMagic)]byte
	Version uint32
	// Run is a checksum of the run's description and the data's size.
	Run    uint32
	Epochs uint32 // finished
}

func (t *Trainer) checkpointHeader(run string) checkpointHeader {
	run = fmt.Sprint(run, t.data.rules.Name(), len(t.data.training), len(t.data.features))
	return checkpointHeader{[len(checkpointMagic)]byte([]byte(checkpointMagic)), checkpointVersion, crc32.ChecksumIEEE([]byte(run)), uint32(t.epoch)}
}

func (t *Trainer) state() [][]float32 {
	return [][]float32{t.model.weights.all, t.optimizer.mean.all, t.optimizer.square.all}
}

// Checkpoint returns the state after the last finished epoch. run describes what
// must stay the same for the training to go on: the settings, and how the
// labels were made.
func (t *Trainer) Checkpoint(run string) []byte {
	// Appending cannot fail: all the parts have fixed sizes.
	file, _ := binary.Append(nil, binary.LittleEndian, t.checkpointHeader(run))
	for _, part := range t.state() {
		file, _ = binary.Append(file, binary.LittleEndian, part)
	}
	return binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file))
}

// Restore goes on from a checkpoint, which must have been made with the same data and run.
func (t *Trainer) Restore(file []byte, run string) error {
	var h checkpointHeader
	end, want := max(len(file)-crc32.Size, 0), t.checkpointHeader(run)
	in := bytes.NewReader(file[:end])
	switch err := binary.Read(in, binary.LittleEndian, &h); {
	case err != nil || h.Magic != want.Magic:
		return errors.New("this is not a checkpoint")
	case h.Version != checkpointVersion:
		return fmt.Errorf("the checkpoint has format version %d; this build reads version %d", h.Version, checkpointVersion)
	case crc32.ChecksumIEEE(file[:end]) != binary.LittleEndian.Uint32(file[end:]):
		return errors.New("the checkpoint is damaged: its checksum is wrong")
	case h.Run != want.Run:
		return errors.New("the checkpoint was made with other data or settings")
	}
	for _, part := range t.state() {
		if err := binary.Read(in, binary.LittleEndian, part); err != nil {
			return fmt.Errorf("the checkpoint is damaged: %w", err)
		}
	}
	t.epoch = int(h.Epochs)
	t.model.merge()
	return nil
}
