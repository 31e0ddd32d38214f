package memory

import (
	"fmt"
	"runtime/metrics"
)

// Growth watches the heap while an input is read into it.
type Growth struct {
	// Total is the size of the input in bytes, or 0 if that is unknown.
	Total int64
	// Tidy says that the collector has been told to keep the garbage small.
	Tidy    bool
	checked Bytes // the live heap at the last check
	calls   int
}

// Check is for each record, when done bytes of the input have been read. It fails
// if the heap could not reach 2.5 times what is live, garbage and all, or 1.25 times if tidy, and estimates the whole need.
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
	spare := 1.5
	if g.Tidy {
		spare = 0.25
	}
	if g.checked = live; Check(Bytes(spare*float64(live))) == nil {
		return nil
	}
	need := Bytes((1+spare)*float64(live)*float64(max(g.Total, done))/float64(max(done, 1))) + headroom
	return fmt.Errorf("%w: it needs up to %v to read all of the input", ErrShort, need)
}
