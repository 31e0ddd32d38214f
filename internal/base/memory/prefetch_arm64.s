//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func prefetch(start unsafe.Pointer, bytes uintptr)
TEXT ·prefetch(SB), NOSPLIT, $0-16
	MOVD start+0(FP), R0
	MOVD bytes+8(FP), R1

next:
	PRFM (R0), PLDL1KEEP
	ADD  $const_CacheLine, R0
	SUBS $const_CacheLine, R1
	BGT  next
	RET
