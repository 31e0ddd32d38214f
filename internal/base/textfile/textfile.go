// Package textfile reads text in whatever way an editor or a shell has saved it.
package textfile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// Reader gives the characters of UTF-8, UTF-16 or Latin-1 text, with '\n' for
// every kind of line end. It drops byte-order marks and the end-of-file mark of
// DOS wherever they are, as joining files leaves them in the middle, and NULs,
// which end each line of some published suites.
type Reader struct {
	input   *bufio.Reader
	order   binary.ByteOrder // of UTF-16, or nil
	afterCR bool
}

// NewReader returns a reader that tells the encoding by the first two bytes.
func NewReader(r io.Reader) *Reader {
	reader := &Reader{input: bufio.NewReader(r)}
	start, _ := reader.input.Peek(2) // a failure shows again in the first read
	// Without a byte-order mark, UTF-16 shows in the zero half of an ASCII character.
	switch zero := bytes.IndexByte(start, 0); {
	case string(start) == "\xff\xfe" || zero == 1:
		reader.order = binary.LittleEndian
	case string(start) == "\xfe\xff" || zero == 0:
		reader.order = binary.BigEndian
	}
	return reader
}

// Next returns the next character, or [io.EOF].
func (r *Reader) Next() (rune, error) {
	for {
		c, err := r.decode()
		endsCRLF := c == '\n' && r.afterCR
		// Converting line ends twice makes "\r\r\n".
		doubled := c == '\r' && r.afterCR && r.atLineFeed()
		r.afterCR = c == '\r'
		switch {
		case err != nil:
			return 0, err
		case endsCRLF || doubled || c == '\uFEFF' || c == '\x1A' || c == 0:
		case c == '\r':
			return '\n', nil
		default:
			return c, nil
		}
	}
}

func (r *Reader) atLineFeed() bool {
	next, _ := r.input.Peek(2) // a failure shows again in the next read
	if r.order != nil {
		return len(next) == 2 && r.order.Uint16(next) == '\n'
	}
	return len(next) > 0 && next[0] == '\n'
}

func (r *Reader) decode() (rune, error) {
	if r.order != nil {
		c, err := r.unit()
		if err != nil || !utf16.IsSurrogate(c) {
			return c, err
		}
		second, err := r.unit()
		return utf16.DecodeRune(c, second), err
	}
	c, size, err := r.input.ReadRune()
	if c == utf8.RuneError && size == 1 {
		_ = r.input.UnreadRune() // cannot fail just after ReadRune
		latin1, err := r.input.ReadByte()
		return rune(latin1), err
	}
	return c, err
}

func (r *Reader) unit() (rune, error) {
	pair, err := r.input.Peek(2)
	if err != nil {
		return 0, err
	}
	c := rune(r.order.Uint16(pair))
	_, err = r.input.Discard(2)
	return c, err
}

// Tidy returns data as UTF-8, as a [Reader] reads it.
func Tidy(data []byte) []byte {
	tidy := make([]byte, 0, len(data))
	for r := NewReader(bytes.NewReader(data)); ; {
		c, err := r.Next()
		if err != nil {
			return tidy
		}
		tidy = utf8.AppendRune(tidy, c)
	}
}
