//go:build !linux

package memory

func canMap(int, mapping) bool { return true }

func preferHugePages([]byte) {}
