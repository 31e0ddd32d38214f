package epd

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// tidier ends every line with "\n". It drops byte-order marks wherever they
// are, as joining files leaves them in the middle, DOS's end-of-file mark, and
// the NUL that ends each line of some published suites.
var tidier = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\uFEFF", "", "\x1a", "", "\x00", "")

// decode returns a file's text as tidy UTF-8.
func decode(data []byte) string {
	// Without a byte-order mark, UTF-16 shows in the zero half of an ASCII character.
	switch zero := bytes.IndexByte(data[:min(len(data), 2)], 0); {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}) || zero == 1:
		return tidier.Replace(fromUTF16(data, binary.LittleEndian))
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}) || zero == 0:
		return tidier.Replace(fromUTF16(data, binary.BigEndian))
	case utf8.Valid(data):
		return tidier.Replace(string(data))
	default:
		return tidier.Replace(fromMixed(data))
	}
}

func fromUTF16(data []byte, order binary.ByteOrder) string {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}

// fromMixed reads as Latin-1 every byte that is not part of a UTF-8 character.
func fromMixed(data []byte) string {
	var text strings.Builder
	for len(data) > 0 {
		c, size := utf8.DecodeRune(data)
		if size == 1 {
			c = rune(data[0])
		}
		text.WriteRune(c)
		data = data[size:]
	}
	return text.String()
}
