package wire

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"time"
	"unicode"
)

const (
	// maxLineLength is the longest line that is obeyed, in bytes without its end.
	maxLineLength = 16 << 20
	// keptOfLongLine is how many bytes of a refused line survive to identify it.
	keptOfLongLine = 200
	readBufferSize = 64 << 10
)

var errLineTooLong = fmt.Errorf("the line is longer than %d MiB", maxLineLength>>20)

// Line is a line that is not blank, trimmed at both ends.
type Line struct {
	Text     string
	Received time.Time
	Err      error // not nil if Text is only the line's beginning
}

// reader splits input into lines at LF, CR or both, in bounded memory.
type reader struct {
	in    *bufio.Reader
	ended atomic.Pointer[error] // what ended the input, once it has ended
}

func newReader(in io.Reader) *reader {
	return &reader{in: bufio.NewReaderSize(in, readBufferSize)}
}

// next waits for a line, and reports false at the end of input.
func (r *reader) next() (Line, bool) {
	for r.ended.Load() == nil {
		text, err := r.read()
		if text = tidy(text); text != "" || err != nil {
			return Line{text, time.Now(), err}, true
		}
	}
	return Line{}, false
}

// stream sends each line to lines, reading one ahead, until the input or ctx ends. It also sends the first line to opening,
// which must have room for it.
func (r *reader) stream(ctx context.Context, opening, lines chan<- Line) {
	defer close(lines)
	line, ok := r.next()
	if ok {
		opening <- line
	}
	for close(opening); ok; line, ok = r.next() {
		select {
		case lines <- line:
		case <-ctx.Done():
			return
		}
	}
}

// failure returns the error that cut the input short, if one did.
func (r *reader) failure() error {
	if err := r.ended.Load(); err != nil && !errors.Is(*err, io.EOF) {
		return fmt.Errorf("reading commands: %w", *err)
	}
	return nil
}

// read collects a line in pieces, since a growing slice would leave several
// times the line's length in garbage.
func (r *reader) read() (string, error) {
	var pieces []string
	for length := 0; ; {
		piece, last := r.readPiece()
		if length += len(piece); length > maxLineLength {
			for !last {
				_, last = r.readPiece()
			}
			return beginning(pieces), errLineTooLong
		}
		if pieces = append(pieces, string(piece)); last {
			return strings.Join(pieces, ""), nil
		}
	}
}

// readPiece returns what has arrived of the present line, valid until the next
// call, and whether that completes the line.
func (r *reader) readPiece() (piece []byte, last bool) {
	if _, err := r.in.Peek(1); err != nil {
		r.ended.Store(&err)
		return nil, true
	}
	// Neither call can fail, since both stay within the buffer.
	piece, _ = r.in.Peek(r.in.Buffered())
	used := len(piece)
	if end := bytes.IndexAny(piece, "\r\n"); end >= 0 {
		piece, used, last = piece[:end], end+1, true
	}
	_, _ = r.in.Discard(used)
	return piece, last
}

func beginning(pieces []string) string {
	var text []byte
	for _, piece := range pieces {
		text = append(text, piece[:min(len(piece), keptOfLongLine-len(text))]...)
	}
	return string(text)
}

// tidy removes what editors and shells add to plain text: byte-order marks, the zero bytes of UTF-16, and blanks or control
// characters at either end. Package textfile cannot do this here, because it waits for more input after a first command as
// short as "d".
func tidy(text string) string {
	for _, mark := range [...]string{"\x00", "\uFEFF", "\xFF\xFE", "\xFE\xFF"} {
		text = strings.ReplaceAll(text, mark, "")
	}
	return strings.TrimFunc(text, func(c rune) bool { return unicode.IsSpace(c) || unicode.IsControl(c) })
}
