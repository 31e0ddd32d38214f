//go:build !purego

package nnue

import "golang.org/x/sys/cpu"

var canCompareVectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

func compare(c *Changes, before, after *Planes, planes int) {
	if canCompareVectors {
		compareAVX2(c, before, after, planes)
	} else {
		compareGo(c, before, after, planes)
	}
}

//go:noescape
func compareAVX2(c *Changes, before, after *Planes, planes int)
