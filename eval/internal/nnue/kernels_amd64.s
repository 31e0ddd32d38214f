//go:build !purego

#include "textflag.h"

// EACH applies op to the 256 bytes at base and Y0 to Y7.
#define EACH(op, base) \
	op 0(base), Y0, Y0;   \
	op 32(base), Y1, Y1;  \
	op 64(base), Y2, Y2;  \
	op 96(base), Y3, Y3;  \
	op 128(base), Y4, Y4; \
	op 160(base), Y5, Y5; \
	op 192(base), Y6, Y6; \
	op 224(base), Y7, Y7

// ROW points AX at the block of the row whose feature is element CX of list.
#define ROW(list) \
	MOVWQZX (list)(CX*2), AX; \
	IMULQ   R8, AX;           \
	ADDQ    BX, AX

// func updateAVX2(sums, base, rows []int16, added, removed []Feature)
// It keeps a block of 128 sums in registers while all rows are applied to it.
TEXT ·updateAVX2(SB), NOSPLIT, $0-120
	MOVQ sums_base+0(FP), DI
	MOVQ sums_len+8(FP), R8
	MOVQ base_base+24(FP), SI
	MOVQ rows_base+48(FP), BX
	MOVQ added_base+72(FP), R10
	MOVQ removed_base+96(FP), R11
	SHLQ $1, R8                   // bytes in a row
	MOVQ R8, DX                   // bytes left

block:
	VMOVDQU 0(SI), Y0
	VMOVDQU 32(SI), Y1
	VMOVDQU 64(SI), Y2
	VMOVDQU 96(SI), Y3
	VMOVDQU 128(SI), Y4
	VMOVDQU 160(SI), Y5
	VMOVDQU 192(SI), Y6
	VMOVDQU 224(SI), Y7
	MOVQ    added_len+80(FP), CX
	JMP     nextAdded

add:
	ROW(R10)
	EACH(VPADDW, AX)

nextAdded:
	DECQ CX
	JGE  add
	MOVQ removed_len+104(FP), CX
	JMP  nextRemoved

remove:
	ROW(R11)
	EACH(VPSUBW, AX)

nextRemoved:
	DECQ    CX
	JGE     remove
	VMOVDQU Y0, 0(DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	VMOVDQU Y4, 128(DI)
	VMOVDQU Y5, 160(DI)
	VMOVDQU Y6, 192(DI)
	VMOVDQU Y7, 224(DI)
	ADDQ    $256, SI
	ADDQ    $256, DI
	ADDQ    $256, BX
	SUBQ    $256, DX
	JG      block
	VZEROUPPER
	RET

// WEIGH adds to Y0 the 16 sums at offset, clipped (c) and weighed (w), as
// (c*w)*c: the first product fits 16 bits, and the second widens to 32.
#define WEIGH(offset) \
	VPMAXSW  offset(SI), Y1, Y3; \
	VPMINSW  Y2, Y3, Y3;         \
	VPMULLW  offset(DI), Y3, Y4; \
	VPMADDWD Y3, Y4, Y4;         \
	VPADDD   Y4, Y0, Y0

// func weighAVX2(sums, weights []int16) int32
TEXT ·weighAVX2(SB), NOSPLIT, $0-52
	MOVQ     sums_base+0(FP), SI
	MOVQ     sums_len+8(FP), CX
	MOVQ     weights_base+24(FP), DI
	VPXOR    Y0, Y0, Y0
	VPXOR    Y1, Y1, Y1
	VPCMPEQW Y2, Y2, Y2
	VPSRLW   $8, Y2, Y2              // InputOne in every lane

loop:
	WEIGH(0)
	WEIGH(32)
	WEIGH(64)
	WEIGH(96)
	ADDQ $128, SI
	ADDQ $128, DI
	SUBQ $64, CX
	JG   loop

	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0x4e, X0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0xb1, X0, X1
	VPADDD       X1, X0, X0
	VMOVD        X0, AX
	MOVL         AX, ret+48(FP)
	VZEROUPPER
	RET
