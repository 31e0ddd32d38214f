package syzygy

import (
	"encoding/binary"
	"slices"
)

// packedValues is a compressed array. Frequent pairs of symbols were replaced by new symbols, again and again (Re-Pair), and the
// result was written in a canonical Huffman code, in blocks of equal size.
type packedValues struct {
	constant int // all the values, if there are no symbols
	symbols  []symbol
	// codes describes the codes of each length, from the shortest on.
	codes    []codeRange
	shortest uint // in bits

	// marks has six bytes for each span of 1<<spanBits values: the block and the place in it of the value in the span's middle.
	marks    []byte
	spanBits uint
	// counts has the number of values in each block, less one. It may go on beyond the last block.
	counts    words
	blocks    []byte
	blockBits uint

	markCount, countCount, blockCount uint64
}

// symbol stands for a run of values: those of left and then of right, or if the run has the length 1, the value left.
type symbol struct {
	left, right uint16
	length      int32
}

// codeRange is the codes of one length. They are consecutive, and above all longer codes.
type codeRange struct {
	lowest uint64 // the first code, in the high bits
	symbol int    // its symbol
}

const (
	markSize = 6
	// maxCodeBits is the longest code, and so the fewest bits that decoding must have at hand.
	maxCodeBits = 32
	// maxRun is the most values in a block, and so in a symbol.
	maxRun = 1 << 16
)

// readCode reads how an array of so many values is packed.
func (v *packedValues) readCode(c *cursor, size uint64, isConstant bool) error {
	const maxShift = 30
	if isConstant {
		v.constant = int(c.number(1))
		return nil
	}
	v.blockBits, v.spanBits = uint(c.number(1)), uint(c.number(1))
	spareCounts := c.number(1)
	v.blockCount = c.number(4)
	longest, shortest := c.number(1), c.number(1)
	if c.overrun {
		return errShort
	}
	if v.blockBits > maxShift || v.spanBits > maxShift || shortest == 0 || shortest > longest || longest > maxCodeBits {
		return errHeader
	}
	v.markCount, v.countCount, v.shortest = (size+1<<v.spanBits-1)>>v.spanBits, v.blockCount+spareCounts, uint(shortest)
	firstSymbols := words(c.take(2 * (longest - shortest + 1)))
	pairs := c.take(3 * c.number(2))
	if c.align(2); c.overrun {
		return errShort
	}
	v.codes = make([]codeRange, firstSymbols.len())
	var code uint64 // the longest codes begin at 0
	for i := range slices.Backward(v.codes) {
		if i+1 < len(v.codes) {
			code = (code + uint64(firstSymbols.at(i)-firstSymbols.at(i+1))) / 2
		}
		v.codes[i] = codeRange{code << (64 - v.shortest - uint(i)), firstSymbols.at(i)}
	}
	return v.readSymbols(pairs)
}

// readSymbols reads two numbers of twelve bits for each symbol.
func (v *packedValues) readSymbols(pairs []byte) error {
	v.symbols = make([]symbol, len(pairs)/3)
	for i := range v.symbols {
		b := pairs[3*i:]
		v.symbols[i] = symbol{left: uint16(b[0]) | uint16(b[1]&15)<<8, right: uint16(b[1]>>4) | uint16(b[2])<<4}
	}
	for i := range max(len(v.symbols), 1) {
		if v.measure(i) > maxRun {
			return errHeader
		}
	}
	return nil
}

// measure sets and returns the length of a symbol. That is above maxRun if the symbol is missing, or is part of itself.
func (v *packedValues) measure(i int) int32 {
	const single, tooLong = 0xfff, maxRun + 1
	if i >= len(v.symbols) {
		return tooLong
	}
	switch s := &v.symbols[i]; {
	case s.length != 0:
	case s.right == single:
		s.length = 1
	default:
		s.length = tooLong
		s.length = min(v.measure(int(s.left))+v.measure(int(s.right)), tooLong)
	}
	return v.symbols[i].length
}

func (v *packedValues) readMarks(c *cursor) { v.marks = c.take(markSize * v.markCount) }

func (v *packedValues) readCounts(c *cursor) { v.counts = c.take(2 * v.countCount) }

func (v *packedValues) readBlocks(c *cursor) {
	c.align(alignment)
	v.blocks = c.take(v.blockCount << v.blockBits)
}

// at returns the value at an index. ok is false if the data contradict themselves.
func (v *packedValues) at(index uint64) (value int, ok bool) {
	if v.symbols == nil {
		return v.constant, true
	}
	block, place, ok := v.findBlock(index)
	if !ok {
		return 0, false
	}
	s, place, ok := v.findSymbol(block, place)
	if !ok {
		return 0, false
	}
	for s.length > 1 {
		if left := v.symbols[s.left]; place < int(left.length) {
			s = left
		} else {
			s, place = v.symbols[s.right], place-int(left.length)
		}
	}
	return int(s.left), true
}

// findBlock returns the block that holds the value at an index, and how many values precede it there.
func (v *packedValues) findBlock(index uint64) (block []byte, place int, ok bool) {
	span := index >> v.spanBits
	if span >= v.markCount {
		return nil, 0, false
	}
	mark := v.marks[markSize*span:]
	number := uint64(binary.LittleEndian.Uint32(mark))
	place = words(mark).at(2) + int(index&(1<<v.spanBits-1)) - 1<<v.spanBits/2
	for place < 0 && number-1 < v.countCount {
		number--
		place += v.counts.at(int(number)) + 1
	}
	for number < v.blockCount && place > v.counts.at(int(number)) {
		place -= v.counts.at(int(number)) + 1
		number++
	}
	if place < 0 || number >= v.blockCount {
		return nil, 0, false
	}
	return v.blocks[number<<v.blockBits : (number+1)<<v.blockBits], place, true
}

// findSymbol decodes a block up to the symbol that holds the value at a place, and returns the place within that.
func (v *packedValues) findSymbol(block []byte, place int) (s symbol, within int, ok bool) {
	var window uint64 // the next bits, from the highest on
	for held := 0; held >= 0; {
		if held <= maxCodeBits && len(block) >= 4 {
			window |= uint64(binary.BigEndian.Uint32(block)) << (maxCodeBits - held)
			block, held = block[4:], held+maxCodeBits
		}
		extra := 0
		for window < v.codes[extra].lowest {
			extra++
		}
		bits := v.shortest + uint(extra)
		number := uint64(v.codes[extra].symbol) + (window-v.codes[extra].lowest)>>(64-bits)
		if number >= uint64(len(v.symbols)) {
			break
		}
		if s = v.symbols[number]; place < int(s.length) {
			return s, place, true
		}
		place, window, held = place-int(s.length), window<<bits, held-int(bits)
	}
	return s, 0, false
}
