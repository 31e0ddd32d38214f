package wire

import (
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func readAllLines(in io.Reader) (lines []Line) {
	reader := newReader(in)
	for line, ok := reader.next(); ok; line, ok = reader.next() {
		lines = append(lines, line)
	}
	return lines
}

func TestReaderTidiesText(t *testing.T) {
	for name, text := range map[string]string{
		"plain":            "uci\ngo  x\n",
		"no final newline": "uci\ngo  x",
		"CRLF":             "uci\r\ngo  x\r\n",
		"CR":               "uci\rgo  x\r",
		"blanks":           "\n \tuci \n\n\u00A0go  x\t\n \n",
		"marks":            "\uFEFFuci\n\uFEFFgo  x\n\x1A",
		"UTF-16":           "\xFF\xFEu\x00c\x00i\x00\r\x00\n\x00g\x00o\x00 \x00 \x00x\x00",
	} {
		for _, in := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			var got []string
			for _, line := range readAllLines(in) {
				got = append(got, line.Text)
			}
			assert.Equal(t, []string{"uci", "go  x"}, got, name)
		}
	}
}

func TestReaderRefusesOnlyLinesOverTheLimit(t *testing.T) {
	lines := readAllLines(io.MultiReader(
		strings.NewReader(strings.Repeat("a", maxLineLength)), strings.NewReader("\r\n"),
		strings.NewReader(strings.Repeat("b", maxLineLength+1)), strings.NewReader("\nnext\n"), strings.NewReader(strings.Repeat("c", maxLineLength+1))))
	require.Len(t, lines, 4)
	assert.Equal(t, []error{nil, errLineTooLong, nil, errLineTooLong}, []error{lines[0].Err, lines[1].Err, lines[2].Err, lines[3].Err})
	assert.Equal(t, []int{maxLineLength, keptOfLongLine}, []int{len(lines[0].Text), len(lines[1].Text)})
	assert.Equal(t, "next", lines[2].Text)
}

func TestReaderDoesNotHoldALongLine(t *testing.T) {
	in := strings.NewReader(strings.Repeat("a", 8*maxLineLength))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	readAllLines(in)
	runtime.ReadMemStats(&after)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(2*maxLineLength))
}
