// Package notice reports warnings about input files to the user, and decides whether a bad record stops the reading.
package notice

import (
	"fmt"
	"io"

	"conjure/internal/base/phrase"
)

// Sink is where warnings go. The zero value drops them, and stops at the first bad record.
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

// Bad handles the error of one record, which should name the record's place in the file. It returns nil if the
// reading may go on, and otherwise the error to stop with.
func (s Sink) Bad(path string, fault error) error {
	if !s.SkipBad {
		return fmt.Errorf("%s: %w; --skip-bad goes on without the bad records", path, fault)
	}
	s.Printf("Skipped: %s: %v", path, fault)
	return nil
}
