package protocol

import (
	"errors"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func readAllLines(in io.Reader) (lines []inputLine) {
	reader := newLineReader(in)
	for line, ok := reader.next(); ok; line, ok = reader.next() {
		lines = append(lines, line)
	}
	return lines
}

func TestLineReaderTidiesText(t *testing.T) {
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
				got = append(got, line.text)
			}
			assert.Equal(t, []string{"uci", "go  x"}, got, name)
		}
	}
}

func TestLineReaderRefusesOnlyLinesOverTheLimit(t *testing.T) {
	lines := readAllLines(io.MultiReader(
		repeated("a", maxLineLength), strings.NewReader("\r\n"),
		repeated("b", maxLineLength+1), strings.NewReader("\nnext\n"), repeated("c", maxLineLength+1)))
	require.Len(t, lines, 4)
	assert.Equal(t, []error{nil, errLineTooLong, nil, errLineTooLong}, []error{lines[0].err, lines[1].err, lines[2].err, lines[3].err})
	assert.Equal(t, []int{maxLineLength, keptOfLongLine}, []int{len(lines[0].text), len(lines[1].text)})
	assert.Equal(t, "next", lines[2].text)
}

func TestLineReaderDoesNotHoldALongLine(t *testing.T) {
	in := repeated("a", 8*maxLineLength)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	readAllLines(in)
	runtime.ReadMemStats(&after)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(2*maxLineLength))
}

func TestUCIRefusesALongLine(t *testing.T) {
	for start, want := range map[string]string{
		"":                        "error Fen:",
		"quit":                    "error Fen:",
		"go depth 1":              "error bestmove Fen:",
		"go perft 1":              "error Nodes Fen:",
		"position startpos moves": "error error",
	} {
		answer := runUCIFrom(t, io.MultiReader(strings.NewReader(start), repeated(" e2e4", maxLineLength/4), strings.NewReader("\nd\n")))
		assert.Equal(t, want, answer.outline(), start)
		assert.Contains(t, answer[0], "longer than 16 MiB")
	}
}

func TestServeReportsFailingStreams(t *testing.T) {
	broken := errors.New("the cable is out")
	assert.ErrorIs(t, Serve(iotest.ErrReader(broken), io.Discard), broken)

	for cause, want := range map[error]error{broken: broken, io.ErrClosedPipe: nil} {
		in, keptOpen := io.Pipe()
		reader, out := io.Pipe()
		reader.CloseWithError(cause)
		assert.ErrorIs(t, Serve(io.MultiReader(strings.NewReader("go infinite\n"), in), out), want)
		require.NoError(t, keptOpen.Close())
	}
}
