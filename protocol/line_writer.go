package protocol

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"syscall"
	"time"
)

// watchInterval is how often a silent engine looks whether anyone still listens.
const watchInterval = 250 * time.Millisecond

// lineWriter writes whole lines without delay, and keeps the debug log. It is
// safe for concurrent use.
type lineWriter struct {
	// broken is closed once the output has failed; later lines are dropped.
	broken chan struct{}

	mu        sync.Mutex
	out       io.Writer
	err       error
	log       *os.File
	logFailed func(error) string
}

func newLineWriter(out io.Writer) *lineWriter {
	return &lineWriter{out: out, broken: make(chan struct{})}
}

// print sends lines in one Write, so that nothing can come between them.
func (w *lineWriter) print(lines ...string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.send(lines...)
	w.record("<", lines...)
}

// printf sends one line.
func (w *lineWriter) printf(format string, args ...any) { w.print(fmt.Sprintf(format, args...)) }

// logInput adds a received line to the debug log, and reports whether one is open.
func (w *lineWriter) logInput(text string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.record(">", text)
	return w.log != nil
}

// openLog appends all further traffic to the file at path. If the file cannot
// be opened, the present log stays. If it fails later, it is closed and the
// line that complaint returns is sent.
func (w *lineWriter) openLog(path string, complaint func(error) string) error {
	// O_NONBLOCK keeps a named pipe without a reader from hanging the engine.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE|syscall.O_NONBLOCK, 0o666)
	if err != nil {
		return fmt.Errorf("cannot open %s: %w", quote(path), errors.Unwrap(err))
	}
	w.closeLog()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.log, w.logFailed = file, complaint
	return nil
}

// closeLog ends the debug log, if there is one.
func (w *lineWriter) closeLog() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.dropLog()
}

// failure returns the error that broke the output. A listener that has gone
// away is no failure.
func (w *lineWriter) failure() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.err == nil || errors.Is(w.err, io.ErrClosedPipe) || errors.Is(w.err, errBrokenPipe) {
		return nil
	}
	return fmt.Errorf("writing answers: %w", w.err)
}

// watch notices a closed output while there is nothing to write, until ctx ends.
func (w *lineWriter) watch(ctx context.Context) {
	file, ok := w.out.(*os.File)
	if !ok {
		return
	}
	for tick := time.Tick(watchInterval); !isAbandoned(file); {
		select {
		case <-tick:
		case <-ctx.Done():
			return
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.fail(errBrokenPipe)
}

// The remaining methods are called with w.mu held.

func (w *lineWriter) send(lines ...string) {
	if w.err != nil {
		return
	}
	if _, err := io.WriteString(w.out, joinLines("", lines)); err != nil {
		w.fail(err)
	}
}

func (w *lineWriter) fail(err error) {
	if w.err == nil {
		w.err = err
		close(w.broken)
	}
}

func (w *lineWriter) record(direction string, lines ...string) {
	if w.log == nil {
		return
	}
	prefix := time.Now().Format("2006-01-02 15:04:05.000 ") + direction + " "
	if _, err := w.log.WriteString(joinLines(prefix, lines)); err != nil {
		w.dropLog()
		w.send(w.logFailed(fmt.Errorf("the debug log has been closed: %w", err)))
	}
}

func (w *lineWriter) dropLog() {
	if w.log != nil {
		_ = w.log.Close() // nothing is buffered, and every write was checked
		w.log = nil
	}
}

func joinLines(prefix string, lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(strings.TrimRight(prefix+line, " \t"))
		text.WriteByte('\n')
	}
	return text.String()
}
