package train

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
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
	// Run is a checksum of the settings and the data's size.
	Run    uint32
	Epochs uint32 // finished
}

func (t *trainer) checkpointHeader() checkpointHeader {
	run := fmt.Sprint(t.Settings, t.data.rules.Name(), len(t.data.training), len(t.data.features))
	return checkpointHeader{[len(checkpointMagic)]byte([]byte(checkpointMagic)), checkpointVersion, crc32.ChecksumIEEE([]byte(run)), uint32(t.epoch)}
}

func (t *trainer) state() [][]float32 {
	return [][]float32{t.model.weights.all, t.optimizer.mean.all, t.optimizer.square.all}
}

func (t *trainer) saveCheckpoint(path string) error {
	file, err := binary.Append(nil, binary.LittleEndian, t.checkpointHeader())
	for _, part := range t.state() {
		if err == nil {
			file, err = binary.Append(file, binary.LittleEndian, part)
		}
	}
	if err != nil {
		return err
	}
	return replaceFile(path, binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file)))
}

func (t *trainer) restore(file []byte) error {
	var h checkpointHeader
	end, want := max(len(file)-crc32.Size, 0), t.checkpointHeader()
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

// replaceFile writes a file whole or not at all, even if the process is killed.
func replaceFile(path string, contents []byte) error {
	scratch := fmt.Sprintf("%s.%d.tmp", path, os.Getpid())
	if err := os.WriteFile(scratch, contents, 0o666); err != nil {
		return errors.Join(err, os.RemoveAll(scratch))
	}
	return os.Rename(scratch, path)
}
