//go:build (amd64 || arm64) && !purego

package table

//go:noescape
func prefetch(b *bucket)
