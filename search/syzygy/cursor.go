package syzygy

import "encoding/binary"

// cursor reads a file from its start. Past the end it yields zeros and empty slices, and remembers that it has overrun.
type cursor struct {
	data    []byte
	offset  uint64
	overrun bool
}

func (c *cursor) take(size uint64) []byte {
	if c.overrun = c.overrun || size > uint64(len(c.data))-c.offset; c.overrun {
		return nil
	}
	c.offset += size
	return c.data[c.offset-size : c.offset : c.offset]
}

// number reads a little-endian number of up to four bytes.
func (c *cursor) number(size uint64) uint64 {
	var padded [4]byte
	copy(padded[:], c.take(size))
	return uint64(binary.LittleEndian.Uint32(padded[:]))
}

// align skips to a multiple of size, which is a power of two.
func (c *cursor) align(size uint64) { c.take(-c.offset & (size - 1)) }

// words is an array of little-endian numbers of 16 bits.
type words []byte

func (w words) len() int { return len(w) / 2 }

func (w words) at(i int) int { return int(binary.LittleEndian.Uint16(w[2*i:])) }
