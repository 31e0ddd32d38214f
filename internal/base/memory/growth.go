package memory

import (
	"fmt"
	"runtime/metrics"
)

// Growth watches the heap while an input is read into it.
type Growth struct {
	// Total is the size of the input in bytes, or 0 if that is unknown.
	Total   int64
	checked Bytes // the live heap at the last check
	calls   int
}

// Check is for each record, when done bytes of the input have been read. It fails
// if the heap could not reach 2.5 times what is live, garbage and all, and estimates the whole need.
func (g *Growth) Check(done int64) error {
	const recordsPerLook = 64
	if g.calls++; g.calls%recordsPerLook != 0 {
		return nil
	}
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := Bytes(sample[0].Value.Uint64())
	if live < g.checked+8*MiB {
		return nil
	}
	if g.checked = live; Check(live+live/2) == nil {
		return nil
	}
	need := Bytes(2.5*float64(live)*float64(max(g.Total, done))/float64(max(done, 1))) + headroom
	return fmt.Errorf("%w: it needs up to %v to read all of the input", ErrShort, need)
}
