// Package protocol lets a GUI, a match runner or a script drive the engine by
// lines of text. The commands are described in docs/protocol.md.
package protocol

import (
	"context"
	"io"
	"strings"

	"conjure/protocol/internal/cecp"
	"conjure/protocol/internal/uci"
	"conjure/protocol/internal/wire"
)

// Serve reads commands from in and answers on out, with an engine of its own,
// until it is told to quit, in ends or out is closed. The first command decides
// the protocol.
//
// A bad command is answered on out; the error is for a stream that fails. Once
// Serve has returned it writes nothing more, but one Read may still be waiting
// on in. Close in to release it, or use [ServeContext].
func Serve(in io.Reader, out io.Writer) error { return wire.Serve(in, out, chooseFrontEnd) }

// ServeContext is [Serve] that also ends with ctx: it then stops any search,
// writes nothing more and returns the context's error.
//
// It leaves no goroutine behind. To that end it closes in, however the session
// ends, which must end a waiting Read. That holds for pipes, connections and
// files, and on Unix for a terminal. If a Write is stuck when ctx ends, it
// closes out too, if that is an [io.Closer].
func ServeContext(ctx context.Context, in io.ReadCloser, out io.Writer) error {
	return wire.ServeContext(ctx, in, out, chooseFrontEnd)
}

func chooseFrontEnd(first wire.Line) wire.FrontEnd {
	if word, _ := wire.CutWord(first.Text); strings.EqualFold(word, "xboard") {
		return cecp.Serve
	}
	return uci.Serve
}
