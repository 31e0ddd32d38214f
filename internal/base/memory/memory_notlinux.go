//go:build !linux

package memory

func canMap(int, mapping) bool { return true }

// PreferHugePages does nothing on this system.
func PreferHugePages([]byte) {}
