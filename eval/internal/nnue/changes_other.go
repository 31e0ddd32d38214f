//go:build !amd64 || purego

package nnue

func compare(c *Changes, before, after *Planes, planes int) { compareGo(c, before, after, planes) }
