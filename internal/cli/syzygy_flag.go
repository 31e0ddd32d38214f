package cli

import (
	"errors"
	"fmt"
	"time"

	"conjure/internal/base/parallel"
	"conjure/search/syzygy"
)

// syzygyFlag gives --syzygy to a command that embeds it.
type syzygyFlag struct {
	Syzygy string `placeholder:"DIR" help:"Use the Syzygy endgame tables in this folder, or in several that are separated as in PATH."`
}

// withTables opens the tables, and calls run with them, or with nil if the flag is absent. A file that turns out to be
// damaged is named at once. The work goes on without it, and ends with an error.
func (f syzygyFlag) withTables(std *streams, run func(*syzygy.Tables) error) error {
	if f.Syzygy == "" {
		return run(nil)
	}
	tables, err := syzygy.Open(f.Syzygy)
	if err != nil {
		return fmt.Errorf("--syzygy: %w", err)
	}
	var faults error
	parallel.Watch(func() { err = run(tables) }, time.Second, func(time.Time) {
		if found := tables.TakeFaults(); found != nil {
			fmt.Fprintln(std.err, found)
			faults = errors.Join(faults, found)
		}
	})
	return errors.Join(err, faults, tables.TakeFaults())
}
