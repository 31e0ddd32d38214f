package mockengine

import (
	"bytes"
	"fmt"
	"os"
)

// Running reports whether a process exists and is more than a zombie.
func Running(pid int) bool {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return err == nil && !bytes.Contains(stat, []byte(") Z "))
}
