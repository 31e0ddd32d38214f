//go:build !linux

package memory

func canMap(int) bool { return true }

// PreferHugePages does nothing on this system.
func PreferHugePages([]byte) {}
