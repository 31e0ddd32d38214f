// Package memory asks the system about memory. Go cannot recover from a failed
// allocation, so a large one must be known to fit before it is made.
package memory

import (
	"errors"
	"fmt"
	"math"
)

// Bytes is an amount of memory.
type Bytes int64

// MiB is the unit in which users give and read amounts.
const MiB Bytes = 1 << 20

// headroom is what must stay free for the rest of the program.
const headroom = 128 * MiB

// String returns the amount in MiB, rounded up.
func (b Bytes) String() string { return fmt.Sprintf("%d MiB", int64((b+MiB-1)/MiB)) }

// ErrShort is wrapped by every refusal.
var ErrShort = errors.New("not enough memory")

// Check returns an error if this process could not allocate need more bytes. The error says how much is needed.
func Check(need Bytes) error {
	if err := CheckMachine(need); err != nil {
		return err
	}
	return checkSpace(need, usable)
}

// CheckThreads is [Check] for more threads of the system, which take address space and little else.
func CheckThreads(threads int) error { return checkSpace(threadSpace(threads), reserved) }

// mapping is what a stretch of address space is for.
type mapping bool

const usable, reserved mapping = true, false

func checkSpace(need Bytes, kind mapping) error {
	if need+headroom > math.MaxInt || !canMap(int(need+headroom), kind) {
		return fmt.Errorf("%w: it needs %v, which is more than this process may use", ErrShort, need)
	}
	return nil
}

// CheckMachine is [Check] for what other processes will take.
func CheckMachine(need Bytes) error {
	if free := Bytes(min(available(), math.MaxInt64)); free > 0 && need+headroom > free {
		return fmt.Errorf("%w: it needs %v, and this machine has %v to spare", ErrShort, need, max(free-headroom, 0)/MiB*MiB)
	}
	return nil
}
