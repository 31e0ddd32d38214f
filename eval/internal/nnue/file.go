package nnue

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"conjure/internal/base/phrase"
	"conjure/movegen"
)

const (
	magic   = "CONJNNUE"
	version = 1
	// labelSize is the room for a variant's name, in bytes.
	labelSize = 16
	// MaxFileSize is more than the bytes of the largest network.
	MaxFileSize = 4 << 20
)

// header begins a file. The bias, the rows of the features that occur, the
// output weights and a CRC-32 of all before it follow, little-endian.
type header struct {
	Magic      [len(magic)]byte
	Version    uint16
	Hidden     uint16
	OutputBias int32
	Variant    [labelSize]byte // padded with zeros
}

// label returns a variant's name or, if that does not fit a header, its start and its checksum.
func label(rules movegen.Rules) string {
	name := rules.Name()
	if len(name) <= labelSize {
		return name
	}
	return fmt.Sprintf("%s~%08x", name[:labelSize-len("~12345678")], crc32.ChecksumIEEE([]byte(name)))
}

// layout returns the parts of w in the order of the file.
func layout(in Inputs, w *Weights) [][]int16 {
	parts, hidden := [][]int16{w.Bias}, len(w.Bias)
	for f := range Feature(in.Features()) {
		if in.Occurs(f) {
			parts = append(parts, w.Rows[int(f)*hidden:][:hidden])
		}
	}
	return append(parts, w.Output)
}

// Encode returns the network's file.
func (n *Network) Encode() []byte {
	h := header{Magic: [len(magic)]byte([]byte(magic)), Version: version, Hidden: uint16(n.layer.width), OutputBias: n.weights.OutputBias}
	copy(h.Variant[:], label(n.inputs.rules))
	file, _ := binary.Append(nil, binary.LittleEndian, h) // cannot fail: a header has a fixed size
	for _, part := range layout(n.inputs, &n.weights) {
		for _, weight := range part {
			file = binary.LittleEndian.AppendUint16(file, uint16(weight))
		}
	}
	return binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file))
}

// Decode reads the file of a network for a variant.
func Decode(rules movegen.Rules, file []byte) (*Network, error) {
	h, body, err := checkFile(file)
	if err != nil {
		return nil, err
	}
	made := string(bytes.TrimRight(h.Variant[:], "\x00"))
	if !slices.ContainsFunc(append(movegen.Variants(), rules), func(own movegen.Rules) bool { return label(own) == made && Shared(own, rules) }) {
		return nil, fmt.Errorf("the network is for %s, not for %s", phrase.Quote(made), phrase.Excerpt(rules.Name()))
	}
	in, hidden := NewInputs(rules), int(h.Hidden)
	w := Weights{make([]int16, in.Features()*hidden), make([]int16, hidden), make([]int16, 2*hidden), h.OutputBias}
	parts := layout(in, &w)
	if want := 2 * (len(parts) + 1) * hidden; len(body) != want {
		return nil, fmt.Errorf("the network has %d bytes of weights; expected %d", len(body), want)
	}
	for _, part := range parts {
		for ; len(part) >= 4; part, body = part[4:], body[8:] { // a width is a multiple of four
			four := binary.LittleEndian.Uint64(body)
			part[0], part[1], part[2], part[3] = int16(four), int16(four>>16), int16(four>>32), int16(four>>48)
		}
	}
	for _, weight := range w.Output {
		if weight < -MaxOutputWeight || weight > MaxOutputWeight {
			return nil, fmt.Errorf("the network has the output weight %d; the limit is ±%d", weight, MaxOutputWeight)
		}
	}
	return New(rules, w), nil
}

// checkFile returns the header and the weights of an undamaged file.
func checkFile(file []byte) (h header, body []byte, err error) {
	if !bytes.HasPrefix(file, []byte(magic)) {
		return h, nil, errors.New("this is not a Conjure network")
	}
	end := len(file) - crc32.Size
	size, err := binary.Decode(file[:end], binary.LittleEndian, &h)
	switch {
	case err != nil:
		return h, nil, errors.New("the network is damaged: it ends within its header")
	case h.Version != version:
		return h, nil, fmt.Errorf("the network has format version %d; this build reads version %d", h.Version, version)
	case crc32.ChecksumIEEE(file[:end]) != binary.LittleEndian.Uint32(file[end:]):
		return h, nil, errors.New("the network is damaged or cut short: its checksum is wrong")
	}
	return h, file[size:end], CheckHidden(int(h.Hidden))
}

// CheckHidden returns an error unless a hidden layer can have that width.
func CheckHidden(width int) error {
	if width < HiddenStep || width > MaxHidden || width%HiddenStep != 0 {
		return fmt.Errorf("the hidden layer is %d wide; expected a multiple of %d up to %d", width, HiddenStep, MaxHidden)
	}
	return nil
}
