package wire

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

	"conjure/internal/base/durable"
	"conjure/internal/base/phrase"
)

// watchInterval is how often the writer checks whether its output still has a reader.
const watchInterval = 250 * time.Millisecond

// Writer writes whole lines without delay, and keeps the debug log. It is
// safe for concurrent use.
type Writer struct {
	broken chan struct{}

	mu        sync.Mutex
	out       io.Writer
	err       error
	log       *durable.Journal
	logFailed func(error) string
}

// NewWriter returns a writer without a debug log.
func NewWriter(out io.Writer) *Writer {
	return &Writer{out: out, broken: make(chan struct{})}
}

// Broken is closed once the output has failed or the session is cancelled. Later lines are dropped.
func (w *Writer) Broken() <-chan struct{} { return w.broken }

// Print sends lines in one Write, so that nothing can come between them.
func (w *Writer) Print(lines ...string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.send(lines...)
	w.record("<", lines...)
}

// Printf sends one line.
func (w *Writer) Printf(format string, args ...any) { w.Print(fmt.Sprintf(format, args...)) }

// LogInput adds a received line to the debug log, and reports whether one is open.
func (w *Writer) LogInput(text string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.record(">", text)
	return w.log != nil
}

// OpenLog appends all further traffic to the file at path. If the file cannot
// be opened, the present log stays. If it fails later, it is closed and the
// line that complaint returns is sent.
func (w *Writer) OpenLog(path string, complaint func(error) string) error {
	// O_NONBLOCK keeps a named pipe without a reader from hanging the engine.
	file, err := durable.OpenSharedJournal(path, syscall.O_NONBLOCK)
	if err != nil {
		return fmt.Errorf("cannot open %s: %w", phrase.Quote(path), errors.Unwrap(err))
	}
	w.CloseLog()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.log, w.logFailed = file, complaint
	return nil
}

// CloseLog ends the debug log, if there is one.
func (w *Writer) CloseLog() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.dropLog()
}

// failure returns the error that broke the output. A listener that has gone
// away is no failure.
func (w *Writer) failure() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.err == nil || errors.Is(w.err, io.ErrClosedPipe) || errors.Is(w.err, errBrokenPipe) {
		return nil
	}
	return fmt.Errorf("writing answers: %w", w.err)
}

// watch notices a closed output while there is nothing to write, until ctx ends.
func (w *Writer) watch(ctx context.Context) {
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
	w.callOff(errBrokenPipe)
}

// callOff marks the output as broken, once any write in progress has ended.
func (w *Writer) callOff(cause error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.fail(cause)
}

// The remaining methods are called with w.mu held.

func (w *Writer) send(lines ...string) {
	if w.err != nil {
		return
	}
	if _, err := io.WriteString(w.out, joinLines("", lines)); err != nil {
		w.fail(err)
	}
}

func (w *Writer) fail(err error) {
	if w.err == nil {
		w.err = err
		close(w.broken)
	}
}

func (w *Writer) record(direction string, lines ...string) {
	if w.log == nil {
		return
	}
	prefix := time.Now().Format("2006-01-02 15:04:05.000 ") + direction + " "
	if _, err := io.WriteString(w.log, joinLines(prefix, lines)); err != nil {
		w.dropLog()
		w.send(w.logFailed(fmt.Errorf("the debug log has been closed: %w", err)))
	}
}

func (w *Writer) dropLog() {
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
