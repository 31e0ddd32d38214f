//go:build (!amd64 && !arm64) || purego

package table

func prefetch(*bucket) {}
