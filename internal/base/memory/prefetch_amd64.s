//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func prefetch(start unsafe.Pointer, bytes uintptr)
TEXT ·prefetch(SB), NOSPLIT, $0-16
	MOVQ start+0(FP), AX
	MOVQ bytes+8(FP), CX

next:
	PREFETCHT0 (AX)
	ADDQ       $const_CacheLine, AX
	SUBQ       $const_CacheLine, CX
	JGT        next
	RET
