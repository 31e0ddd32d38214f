// Package protocol lets a GUI, a match runner or a script drive the engine by
// lines of text. The commands are described in docs/protocol.md.
package protocol

import (
	"cmp"
	"context"
	"io"
	"strings"
)

// Serve reads commands from in and answers on out, with an engine of its own,
// until it is told to quit, in ends or out is closed. The first command decides
// the protocol.
//
// A bad command is answered on out; the error is for a stream that fails. Once
// Serve has returned it writes nothing more, but one Read may still be waiting
// on in. Close in to release it.
func Serve(in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	reader, writer := newLineReader(in), newLineWriter(out)
	defer writer.closeLog()
	go writer.watch(ctx)

	first, ok := reader.next()
	if !ok {
		return reader.failure()
	}
	chooseFrontEnd(first)(reader.stream(ctx, first), writer)
	return cmp.Or(writer.failure(), reader.failure())
}

// A frontEnd speaks one protocol. Its lines start with the first command and
// are closed at the end of input. It returns, with its searches ended, when it
// is told to quit, has answered the last line or finds out.broken closed.
type frontEnd func(lines <-chan inputLine, out *lineWriter)

func chooseFrontEnd(first inputLine) frontEnd {
	if word, _ := cutWord(first.text); strings.EqualFold(word, "xboard") {
		return serveCECP
	}
	return serveUCI
}
