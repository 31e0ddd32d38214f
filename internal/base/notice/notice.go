// Package notice is how a reader of many records tells the user what it leaves
// out, and learns whether it may go on after a bad one.
package notice

import (
	"fmt"
	"io"

	"conjure/internal/base/phrase"
)

// Sink takes notices. The zero value drops them, and stops at a bad record.
type Sink struct {
	Out     io.Writer
	SkipBad bool
}

// Printf gives a notice on one line, unless it is empty.
func (s Sink) Printf(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); s.Out != nil && text != "" {
		fmt.Fprintln(s.Out, phrase.Safe(text))
	}
}

// Bad takes the fault of one record in a file, which names the record's place.
// It returns nil if the reading may go on, and otherwise the error to stop with.
func (s Sink) Bad(path string, fault error) error {
	if !s.SkipBad {
		return fmt.Errorf("%s: %w; --skip-bad goes on without the bad records", path, fault)
	}
	s.Printf("Skipped: %s: %v", path, fault)
	return nil
}
