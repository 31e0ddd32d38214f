//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func compareAVX2(c *Changes, before, after *Planes, planes int)
// One loop takes the bits of all the planes that differ, and moves from plane to
// plane without a branch. A loop for each plane would be mispredicted for each.
// The frame holds the differences, and a 33rd word that is loaded but not used.
TEXT ·compareAVX2(SB), NOSPLIT, $264-32
	MOVQ before+8(FP), SI
	MOVQ after+16(FP), BX
	MOVQ planes+24(FP), CX
	LEAQ differences-264(SP), R8
	DECQ CX
	ANDQ $~3, CX                 // the first plane of the last vector
	MOVL $-1, R10                // a bit for each plane that is the same

vector:
	VMOVDQU   (SI)(CX*8), Y0
	VMOVDQU   (BX)(CX*8), Y1
	VPXOR     Y0, Y1, Y2
	VMOVDQU   Y2, (R8)(CX*8)
	VPCMPEQQ  Y0, Y1, Y2
	VMOVMSKPD Y2, AX
	SHLL      $4, R10
	ORL       AX, R10
	SUBQ      $4, CX
	JGE       vector

	MOVQ   c+0(FP), SI
	XORL   DI, DI                      // the front
	MOVQ   $(const_maxFeatures-1), R9  // the back
	XORL   $-1, R10                    // the planes that are left
	JZ     done
	TZCNTL R10, R11                    // the present one
	MOVQ   (R8)(R11*8), DX             // its bits that are left

bit:
	TZCNTQ  DX, CX
	IMUL3L  $64, R11, AX
	ADDL    CX, AX
	MOVW    AX, Changes_features(SI)(DI*2)
	MOVW    AX, Changes_features(SI)(R9*2)
	SHRXQ   CX, (BX)(R11*8), AX
	ANDL    $1, AX                         // added
	ADDQ    AX, DI
	LEAQ    -1(R9)(AX*1), R9
	BLSRL   R10, R12
	TZCNTL  R12, R13
	BLSRQ   DX, DX
	CMOVQEQ (R8)(R13*8), DX
	CMOVLEQ R12, R10
	CMOVLEQ R13, R11
	TESTL   R10, R10
	JNZ     bit

done:
	MOVQ DI, Changes_added(SI)
	MOVQ $(const_maxFeatures-1), AX
	SUBQ R9, AX
	MOVQ AX, Changes_removed(SI)
	VZEROUPPER
	RET
