// Package memory asks the system about memory. Go cannot recover from a failed
// allocation, so a large one must be known to fit before it is made.
package memory

import "fmt"

// headroom is what must stay free for the rest of the program, in MiB.
const headroom = 128

// Check returns an error if mebibytes more would not fit.
func Check(mebibytes int) error {
	if free := available() >> 20; free > 0 && uint64(mebibytes+headroom) > free {
		return fmt.Errorf("%d MiB is more than this machine has to spare (%d MiB)", mebibytes, max(free, headroom)-headroom)
	}
	if !canMap(mebibytes + headroom) {
		return fmt.Errorf("%d MiB is more than this process may use", mebibytes)
	}
	return nil
}
