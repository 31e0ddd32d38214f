//go:build !purego

#include "textflag.h"

// BLOCK applies a step to 64 floats, with Y0 to Y7 in turn.
#define BLOCK(step) \
	step(0, Y0); step(32, Y1); step(64, Y2); step(96, Y3); \
	step(128, Y4); step(160, Y5); step(192, Y6); step(224, Y7)

#define LOAD(offset, y) VMOVUPS offset(DI), y
#define STORE(offset, y) VMOVUPS y, offset(DI)
#define TAKE(offset, y) VADDPS offset(AX), y, y
#define GIVE(offset, y) VADDPS offset(AX), y, Y8; VMOVUPS Y8, offset(AX)

// ROWS keeps each block of row in registers while it applies a step to that
// block of every chosen row.
#define ROWS(step) \
	MOVQ row_base+0(FP), DI;     \
	MOVQ row_len+8(FP), R8;      \
	MOVQ matrix_base+24(FP), BX; \
	MOVQ chosen_base+48(FP), SI; \
	SHLQ $2, R8;                 \
	MOVQ R8, DX;                 \
block:                               \
	BLOCK(LOAD);                 \
	XORQ CX, CX;                 \
	JMP  more;                   \
next:                                \
	MOVWQZX (SI)(CX*2), AX;      \
	IMULQ   R8, AX;              \
	ADDQ    BX, AX;              \
	BLOCK(step);                 \
	INCQ CX;                     \
more:                                \
	CMPQ CX, chosen_len+56(FP);  \
	JL   next;                   \
	BLOCK(STORE);                \
	ADDQ $256, DI;               \
	ADDQ $256, BX;               \
	SUBQ $256, DX;               \
	JG   block;                  \
	VZEROUPPER

// BOUNDS puts 0.0 in every lane of Y1, and 1.0 in every lane of Y2.
#define BOUNDS \
	VXORPS       Y1, Y1, Y1;      \
	MOVL         $0x3f800000, AX; \
	VMOVD        AX, X2;          \
	VBROADCASTSS X2, Y2

// func gatherAVX2(row, matrix []float32, chosen []nnue.Feature)
TEXT ·gatherAVX2(SB), NOSPLIT, $0-72
	ROWS(TAKE)
	RET

// func spreadAVX2(row, matrix []float32, chosen []nnue.Feature)
TEXT ·spreadAVX2(SB), NOSPLIT, $0-72
	ROWS(GIVE)
	RET

// func activateAVX2(sums, weights []float32) float32
TEXT ·activateAVX2(SB), NOSPLIT, $0-52
	MOVQ   sums_base+0(FP), SI
	MOVQ   sums_len+8(FP), CX
	MOVQ   weights_base+24(FP), DI
	VXORPS Y0, Y0, Y0
	BOUNDS

loop:
	VMAXPS -32(SI)(CX*4), Y1, Y3
	VMINPS Y2, Y3, Y3
	VMULPS Y3, Y3, Y3
	VMULPS -32(DI)(CX*4), Y3, Y3
	VADDPS Y3, Y0, Y0
	SUBQ   $8, CX
	JG     loop

	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VHADDPS      X0, X0, X0
	VHADDPS      X0, X0, X0
	VMOVSS       X0, ret+48(FP)
	VZEROUPPER
	RET

// func backpropagateAVX2(sums, weights, gradient []float32, slope float32)
TEXT ·backpropagateAVX2(SB), NOSPLIT, $0-76
	MOVQ         sums_base+0(FP), SI
	MOVQ         sums_len+8(FP), CX
	MOVQ         weights_base+24(FP), DI
	MOVQ         gradient_base+48(FP), BX
	VBROADCASTSS slope+72(FP), Y0
	BOUNDS

loop:
	VMAXPS  -32(SI)(CX*4), Y1, Y3
	VCMPPS  $1, Y2, Y3, Y6        // below 1.0
	VMINPS  Y2, Y3, Y3
	VMULPS  Y0, Y3, Y4            // clipped * slope
	VMULPS  Y3, Y4, Y5
	VADDPS  -32(BX)(CX*4), Y5, Y5
	VMOVUPS Y5, -32(BX)(CX*4)
	VADDPS  Y4, Y4, Y4
	VMULPS  -32(DI)(CX*4), Y4, Y4
	VANDPS  Y6, Y4, Y4
	VMOVUPS Y4, -32(SI)(CX*4)
	SUBQ    $8, CX
	JG      loop
	VZEROUPPER
	RET
