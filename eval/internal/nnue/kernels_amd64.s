//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Both kernels are the loops below, with registers of their own size. A step
// takes an offset, and the registers of White's and of Black's sums there.

DATA inputOne<>(SB)/4, $(const_InputOne*0x10001)
GLOBL inputOne<>(SB), RODATA|NOPTR, $4

#define LOAD(offset, w, b) VMOVUPS offset(SI), w; VMOVUPS offset(SI)(R8*1), b
#define ADD(offset, w, b) VPADDW offset(AX), w, w; VPADDW offset(R12), b, b
#define SUBTRACT(offset, w, b) VPSUBW offset(AX), w, w; VPSUBW offset(R12), b, b
#define STORE(offset, w, b) VMOVUPS w, offset(DI); VMOVUPS b, offset(DI)(R8*1)

// ROWS points AX and R12 at White's and Black's rows of a feature.
#define ROWS(feature) \
	MOVWLZX feature, AX;                    \
	MOVWLZX layer_opposite(R10)(AX*2), R12; \
	IMULQ   R8, AX;                         \
	IMULQ   R8, R12;                        \
	ADDQ    BX, AX;                         \
	ADDQ    BX, R12

// UPDATE keeps so many bytes of each half in registers while all the changes are
// applied to them, for as long as that many are left. The rest are its labels.
#define UPDATE(each, bytes, pass, add, added, remove, removed, left) \
	JMP left;                                               \
pass:                                                           \
	each(LOAD);                                             \
	MOVQ Changes_added(R11), CX;                            \
	JMP  added;                                             \
add:                                                            \
	ROWS(Changes_features(R11)(CX*2));                      \
	each(ADD);                                              \
added:                                                          \
	DECQ CX;                                                \
	JGE  add;                                               \
	SUBQ Changes_removed(R11), CX;                          \
	JMP  removed;                                           \
remove:                                                         \
	ROWS((Changes_features+2*const_maxFeatures)(R11)(CX*2)); \
	each(SUBTRACT);                                         \
removed:                                                        \
	INCQ CX;                                                \
	JL   remove;                                            \
	each(STORE);                                            \
	ADDQ $bytes, SI;                                        \
	ADDQ $bytes, DI;                                        \
	ADDQ $bytes, BX;                                        \
	SUBQ $bytes, DX;                                        \
left:                                                           \
	CMPQ DX, $bytes;                                        \
	JGE  pass

// WEIGH adds to total the sums at an address, clipped (c) and weighed (w), as
// (c*w)*c: the first product fits 16 bits, and the second widens to 32.
#define WEIGH(sums, weights, total, zero, one, c, cw) \
	VPMAXSW  sums, zero, c;  \
	VPMINSW  one, c, c;      \
	VPMULLW  weights, c, cw; \
	VPMADDWD c, cw, cw;      \
	VPADDD   cw, total, total

// ADVANCE updates blocks of 128 sums, then single vectors, and leaves the weighted
// totals in the lanes of v0. R8 is the bytes in a row, and DX those that are left.
#define ADVANCE(block, vector, bytes, v0, v1, v2, v3, v4) \
	MOVQ layer_rows(R10), BX;  \
	MOVQ layer_width(R10), R8; \
	ADDQ R8, R8;               \
	MOVQ R8, DX;               \
	UPDATE(block, 256, blockPass, blockAdd, blockAdded, blockRemove, blockRemoved, blocksLeft); \
	UPDATE(vector, bytes, onePass, oneAdd, oneAdded, oneRemove, oneRemoved, onesLeft);          \
	SUBQ         R8, DI;                              \
	VPXOR        X0, X0, X0;                          \
	VPXOR        X1, X1, X1;                          \
	VPBROADCASTD inputOne<>(SB), v2;                  \
weigh:                                                    \
	WEIGH((DI), (R9), v0, v1, v2, v3, v4);            \
	WEIGH(bytes(DI), bytes(R9), v0, v1, v2, v3, v4);  \
	ADDQ $(2*bytes), DI;                              \
	ADDQ $(2*bytes), R9;                              \
	SUBQ $bytes, R8;                                  \
	JG   weigh

// TOTAL puts the sum of the lanes of Y0 in AX.
#define TOTAL \
	VEXTRACTI128 $1, Y0, X1;    \
	VPADDD       X1, X0, X0;    \
	VPSHUFD      $0x4e, X0, X1; \
	VPADDD       X1, X0, X0;    \
	VPSHUFD      $0xb1, X0, X1; \
	VPADDD       X1, X0, X0;    \
	VMOVD        X0, AX;        \
	VZEROUPPER

#define VECTOR256(step) step(0, Y0, Y8)
#define BLOCK256(step) \
	step(0, Y0, Y8); step(32, Y1, Y9); step(64, Y2, Y10); step(96, Y3, Y11); \
	step(128, Y4, Y12); step(160, Y5, Y13); step(192, Y6, Y14); step(224, Y7, Y15)

#define VECTOR512(step) step(0, Z0, Z4)
#define BLOCK512(step) step(0, Z0, Z4); step(64, Z1, Z5); step(128, Z2, Z6); step(192, Z3, Z7)

// func advanceAVX2(l *layer, c *Changes, sums, base, weights *int16) int32
TEXT ·advanceAVX2(SB), NOSPLIT, $0-44
	MOVQ l+0(FP), R10
	MOVQ c+8(FP), R11
	MOVQ sums+16(FP), DI
	MOVQ base+24(FP), SI
	MOVQ weights+32(FP), R9
	ADVANCE(BLOCK256, VECTOR256, 32, Y0, Y1, Y2, Y3, Y4)
	TOTAL
	MOVL AX, ret+40(FP)
	RET

// func advanceAVX512(l *layer, c *Changes, sums, base, weights *int16) int32
TEXT ·advanceAVX512(SB), NOSPLIT, $0-44
	MOVQ          l+0(FP), R10
	MOVQ          c+8(FP), R11
	MOVQ          sums+16(FP), DI
	MOVQ          base+24(FP), SI
	MOVQ          weights+32(FP), R9
	ADVANCE(BLOCK512, VECTOR512, 64, Z0, Z1, Z2, Z3, Z4)
	VEXTRACTI64X4 $1, Z0, Y1
	VPADDD        Y1, Y0, Y0
	TOTAL
	MOVL          AX, ret+40(FP)
	RET
