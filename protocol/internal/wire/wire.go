// Package wire carries lines of text between a client and the front end of a
// protocol, and ends the goroutines that do so.
package wire

import (
	"cmp"
	"context"
	"io"
	"sync"
	"time"
)

// stuckWrite is how long a write may still take once a session is cancelled.
const stuckWrite = 250 * time.Millisecond

// A FrontEnd speaks one protocol. Its lines start with the first command and
// are closed at the end of input. It returns, with its searches ended, when it
// is told to quit, has answered the last line or finds the output broken.
type FrontEnd func(lines <-chan Line, out *Writer)

// Serve runs the front end that choose picks for the first line. One goroutine
// may outlive it, in a Read of in.
func Serve(in io.Reader, out io.Writer, choose func(first Line) FrontEnd) error {
	return converse(newReader(in), NewWriter(out), choose, new(sync.WaitGroup))
}

// ServeContext is [Serve] until ctx ends. It closes in, and no goroutine outlives it.
func ServeContext(ctx context.Context, in io.ReadCloser, out io.Writer, choose func(first Line) FrontEnd) error {
	in = interruptible(in)
	var goroutines sync.WaitGroup
	writer, over := NewWriter(out), make(chan struct{})
	if ctx.Err() != nil {
		writer.callOff(ctx.Err())
	}
	goroutines.Go(func() {
		select {
		case <-over:
			return
		case <-ctx.Done():
		}
		goroutines.Go(func() { writer.callOff(ctx.Err()) })
		select {
		case <-writer.Broken():
		case <-time.After(stuckWrite):
			if closer, ok := out.(io.Closer); ok {
				_ = closer.Close() // only to end the write
			}
		}
	})
	err := converse(newReader(in), writer, choose, &goroutines)
	err = cmp.Or(ctx.Err(), err)
	close(over)
	_ = in.Close() // only to end a waiting Read
	goroutines.Wait()
	return err
}

// converse runs one session. It starts the goroutine that reads the input in reading, so that the caller can choose whether
// to wait for it.
func converse(in *reader, out *Writer, choose func(first Line) FrontEnd, reading *sync.WaitGroup) error {
	var watching sync.WaitGroup
	defer watching.Wait()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	defer out.CloseLog()

	opening, lines := make(chan Line, 1), make(chan Line)
	reading.Go(func() { in.stream(ctx, opening, lines) })
	watching.Go(func() { out.watch(ctx) })
	select {
	case first, ok := <-opening:
		if ok {
			choose(first)(lines, out)
		}
	case <-out.Broken():
	}
	return cmp.Or(out.failure(), in.failure())
}
