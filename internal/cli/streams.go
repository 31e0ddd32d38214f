package cli

import (
	"fmt"
	"io"
)

// streams are the standard streams, which every subcommand's Run may ask for.
type streams struct {
	in  io.Reader
	out *output
	err io.Writer
}

// output is standard output. It remembers a failed write, so that no command
// has to look after each of its own, and none can succeed in spite of one.
type output struct {
	// raw is for a command that answers for its own writes.
	raw     io.Writer
	failure error
	// stop, if not nil, ends work whose results could no longer be told.
	stop func()
}

func (o *output) Write(text []byte) (int, error) {
	n, err := o.raw.Write(text)
	return n, o.note(err)
}

// note takes and returns the outcome of a write.
func (o *output) note(err error) error {
	if err != nil && o.failure == nil {
		if o.failure = fmt.Errorf("the output is incomplete: %w", err); o.stop != nil {
			o.stop()
		}
	}
	return err
}
