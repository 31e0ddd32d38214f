package nnue

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"iter"
	"math/bits"
	"slices"
	"unsafe"

	"golang.org/x/sys/cpu"

	"conjure/internal/base/phrase"
	"conjure/movegen"
)

const (
	magic = "CONJNNUE"
	// version 3 adds the flags. A network without any is written as version 2, so that earlier releases can read it.
	version = 3
	// labelSize is the room for a variant's name, in bytes.
	labelSize = 16
	// MaxFileSize is more than the bytes of the largest network.
	MaxFileSize = 32 << 20
)

// The bits of a header's Flags.
const (
	mirroredFlag uint8 = 1 << iota
	leanFlag
)

// header begins a file. The bias, the rows of the features that occur, the output
// weights, the output biases and a CRC-32 of all before it follow, little-endian.
type header struct {
	Magic          [len(magic)]byte
	Version        uint16
	Hidden         uint16
	KingBuckets    uint8
	Added          uint8 // planes for each side, beyond the basic ones: none or all
	OutputBuckets  uint8
	Flags          uint8
	Variant        [labelSize]byte // padded with zeros
	KingBucketOf   [64]uint8
	OutputBucketOf [64]uint8
}

// In version 1 the header ends after the variant. There is one king bucket and one output bucket, and the output bias stands
// where later versions count the buckets.
const firstHeaderSize, firstBiasOffset = 32, 12

// label returns a variant's name or, if that does not fit a header, its start and its checksum.
func label(rules movegen.Rules) string {
	name := rules.Name()
	if len(name) <= labelSize {
		return name
	}
	return fmt.Sprintf("%s~%08x", name[:labelSize-len("~12345678")], crc32.ChecksumIEEE([]byte(name)))
}

func (in Inputs) added() uint8 { return uint8(in.planes-in.Basic().planes) / 2 }

// layout returns the 16-bit parts of w in the order of the file.
func layout(w *Weights) iter.Seq[[]int16] {
	in := w.Inputs
	return func(yield func([]int16) bool) {
		more := yield(w.Bias)
		for kingBucket := range w.KingBuckets {
			for f := range Feature(in.Features()) {
				more = more && (!in.Occurs(f) || yield(w.Row(kingBucket, f)))
			}
		}
		_ = more && yield(w.Output)
	}
}

// Encode returns the network's file.
func (n *Network) Encode() []byte {
	w := &n.weights
	h := header{
		Magic: [len(magic)]byte([]byte(magic)), Version: version - 1, Hidden: uint16(w.Hidden), Added: w.Inputs.added(),
		KingBuckets: uint8(w.KingBuckets), KingBucketOf: w.KingBucketOf, OutputBuckets: uint8(w.OutputBuckets), OutputBucketOf: w.OutputBucketOf,
	}
	if w.Mirrored {
		h.Version, h.Flags = version, mirroredFlag
	}
	if w.Inputs.lean {
		h.Version, h.Flags = version, h.Flags|leanFlag
	}
	copy(h.Variant[:], label(n.Rules()))
	file, _ := binary.Append(nil, binary.LittleEndian, h) // cannot fail: all the parts have fixed sizes
	for part := range layout(w) {
		file, _ = binary.Append(file, binary.LittleEndian, part)
	}
	file, _ = binary.Append(file, binary.LittleEndian, w.OutputBias)
	return binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file))
}

// Decode reads the file of a network for a variant. It keeps no part of the file.
func Decode(rules movegen.Rules, file []byte) (*Network, error) {
	h, body, err := checkFile(file)
	if err != nil {
		return nil, err
	}
	made := string(bytes.TrimRight(h.Variant[:], "\x00"))
	serves := func(own movegen.Rules) bool { return label(own) == made && Shared(own, rules) }
	// The shipped games come last, since they are derived on first use.
	if !serves(rules) && !slices.ContainsFunc(movegen.Variants(), serves) && !slices.ContainsFunc(movegen.Shipped(), serves) {
		return nil, fmt.Errorf("the network is for %s, not for %s", phrase.Quote(made), phrase.Excerpt(rules.Name()))
	}
	shape := Shape{int(h.Hidden), int(h.KingBuckets), h.KingBucketOf, int(h.OutputBuckets), h.OutputBucketOf, h.Flags&mirroredFlag != 0}
	if err := shape.Check(); err != nil {
		return nil, err
	}
	in, err := h.inputs(rules)
	if err != nil {
		return nil, err
	}
	w := NewWeights(in, shape)
	want := binary.Size(w.OutputBias)
	for part := range layout(&w) {
		want += 2 * len(part)
	}
	if len(body) != want {
		return nil, fmt.Errorf("the network has %d bytes of weights; expected %d", len(body), want)
	}
	for part := range layout(&w) {
		body = body[readWeights(part, body):]
	}
	_, _ = binary.Decode(body, binary.LittleEndian, w.OutputBias) // the size is right
	for _, weight := range w.Output {
		if weight < -MaxOutputWeight || weight > MaxOutputWeight {
			return nil, fmt.Errorf("the network has the output weight %d; the limit is ±%d", weight, MaxOutputWeight)
		}
	}
	return New(w), nil
}

// inputs returns those of a variant's inputs that the header names.
func (h *header) inputs(rules movegen.Rules) (Inputs, error) {
	switch in, lean := NewInputs(rules), h.Flags&leanFlag != 0; {
	case h.Added != 0 && h.Added != in.added():
		return in, fmt.Errorf("the network has %d added planes; this build knows %d", h.Added, in.added())
	case lean && (h.Added == 0 || !in.Worthwhile().lean):
		return in, errors.New("the network is marked as leaving out planes that it cannot have")
	case lean:
		return in.Worthwhile(), nil
	case h.Added == 0:
		return in.Basic(), nil
	default:
		return in, nil
	}
}

// readWeights fills part, and returns the number of bytes that it took. A plain copy is
// several times faster than decoding, which shows in the time to start.
func readWeights(part []int16, from []byte) int {
	n := copy(unsafe.Slice((*byte)(unsafe.Pointer(&part[0])), 2*len(part)), from)
	if cpu.IsBigEndian {
		for i, weight := range part {
			part[i] = int16(bits.ReverseBytes16(uint16(weight)))
		}
	}
	return n
}

// checkFile returns the header and the weights of an undamaged file, as the latest version has them.
func checkFile(file []byte) (h header, body []byte, err error) {
	if !bytes.HasPrefix(file, []byte(magic)) {
		return h, nil, errors.New("this is not a Conjure network")
	}
	end, padded := len(file)-crc32.Size, make([]byte, binary.Size(h))
	copy(padded, file)
	size, _ := binary.Decode(padded, binary.LittleEndian, &h) // it is long enough
	if h.Version == 1 {
		size = firstHeaderSize
	}
	switch {
	case end < firstHeaderSize || h.Version > 1 && h.Version <= version && end < size:
		return h, nil, errors.New("the network is damaged: it ends within its header")
	case h.Version < 1 || h.Version > version:
		return h, nil, fmt.Errorf("the network has format version %d; this build reads versions 1 to %d", h.Version, version)
	case crc32.ChecksumIEEE(file[:end]) != binary.LittleEndian.Uint32(file[end:]):
		return h, nil, errors.New("the network is damaged or cut short: its checksum is wrong")
	case h.Version == 1:
		return header{Hidden: h.Hidden, KingBuckets: 1, OutputBuckets: 1, Variant: h.Variant}, slices.Concat(file[size:end], file[firstBiasOffset:][:4]), nil
	case (h.Flags != 0) != (h.Version == version) || h.Flags > mirroredFlag|leanFlag:
		return h, nil, fmt.Errorf("the network has version %d, but its byte of flags is %d", h.Version, h.Flags)
	default:
		return h, file[size:end], nil
	}
}
