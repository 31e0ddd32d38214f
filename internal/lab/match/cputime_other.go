//go:build !unix

package match

import "time"

// CPUTimes returns 0 twice: this system keeps no sum of its children's time.
func CPUTimes() (runner, engines time.Duration) { return 0, 0 }
