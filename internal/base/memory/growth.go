package memory

import (
	"fmt"
	"runtime/metrics"
)

// Growth watches the heap while an input is read into it.
type Growth struct {
	// Total is the size of the input in bytes, or 0 if that is unknown.
	Total int64
	// FrequentGC says that the garbage collector has been set to run often, so that little room is needed for garbage.
	FrequentGC bool
	checked    Bytes // the live heap at the last check
	calls      int
}

// Check is called after each record, with the number of bytes read so far. It fails if the heap has no room to grow to
// 2.5 times its live size, or 1.25 times with FrequentGC. The error estimates the memory that the whole input needs.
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
	if g.FrequentGC {
		spare = 0.25
	}
	if g.checked = live; Check(Bytes(spare*float64(live))) == nil {
		return nil
	}
	need := Bytes((1+spare)*float64(live)*float64(max(g.Total, done))/float64(max(done, 1))) + headroom
	return fmt.Errorf("%w: it needs up to %v to read all of the input", ErrShort, need)
}
