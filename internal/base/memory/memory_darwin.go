package memory

import (
	"encoding/binary"
	"syscall"
)

// available returns three quarters of the machine's bytes, or 0 if that is unknown.
func available() uint64 {
	raw, err := syscall.Sysctl("hw.memsize")
	if err != nil {
		return 0
	}
	var size [8]byte // Sysctl drops a last byte that is zero
	copy(size[:], raw)
	return binary.LittleEndian.Uint64(size[:]) / 4 * 3
}
