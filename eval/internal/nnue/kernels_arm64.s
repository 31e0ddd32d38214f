//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Go's assembler lacks these instructions. They take the numbers of their registers,
// the result's last, and work on eight signed 16-bit lanes.
#define THREE(opcode, m, n, d) WORD $(opcode | ((m)<<16) | ((n)<<5) | (d))
#define MUL(m, n, d) THREE(0x4e609c00, m, n, d)
#define SMAX(m, n, d) THREE(0x4e606400, m, n, d)
#define SMIN(m, n, d) THREE(0x4e606c00, m, n, d)
// These add the 32-bit products of the lower lanes, and of the upper.
#define SMLAL(m, n, d) THREE(0x0e608000, m, n, d)
#define SMLAL2(m, n, d) THREE(0x4e608000, m, n, d)

// A step takes a pointer, which it moves on, and four registers of sums or one.
#define LOAD4(from, a, b, c, d) VLD1.P 64(from), [a, b, c, d]
#define STORE4(to, a, b, c, d) VST1.P [a, b, c, d], 64(to)
#define APPLY4(op, row, a, b, c, d) \
	VLD1.P 64(row), [V16.H8, V17.H8, V18.H8, V19.H8]; \
	op V16.H8, a, a; op V17.H8, b, b; op V18.H8, c, c; op V19.H8, d, d
#define ADD4(row, a, b, c, d) APPLY4(VADD, row, a, b, c, d)
#define SUBTRACT4(row, a, b, c, d) APPLY4(VSUB, row, a, b, c, d)

#define LOAD1(from, a) VLD1.P 16(from), [a]
#define STORE1(to, a) VST1.P [a], 16(to)
#define ADD1(row, a) VLD1 (row), [V16.H8]; VADD V16.H8, a, a
#define SUBTRACT1(row, a) VLD1 (row), [V16.H8]; VSUB V16.H8, a, a

// These apply a step to White's sums and to Black's.
#define VECTOR(step, white, black) step(white, V0.H8); step(black, V8.H8)
#define BLOCK(step, white, black) \
	step(white, V0.H8, V1.H8, V2.H8, V3.H8); step(white, V4.H8, V5.H8, V6.H8, V7.H8); \
	step(black, V8.H8, V9.H8, V10.H8, V11.H8); step(black, V12.H8, V13.H8, V14.H8, V15.H8)

// ROWS points R12 and R13 at White's and Black's rows of the feature in R12.
#define ROWS \
	MOVHU (R10)(R12<<1), R13; \
	MADD  R7, R4, R12, R12;   \
	MADD  R7, R4, R13, R13

// UPDATE keeps so many bytes of each half in registers while all the changes are
// applied to them, for as long as that many are left. The rest are its labels.
#define UPDATE(each, load, plus, minus, store, bytes, pass, add, added, remove, removed, left) \
	B left;                        \
pass:                                  \
	each(load, R2, R3);            \
	MOVD Changes_added(R5), R11;   \
	B    added;                    \
add:                                   \
	MOVHU (R14)(R11<<1), R12;      \
	ROWS;                          \
	each(plus, R12, R13);          \
added:                                 \
	SUBS $1, R11;                  \
	BGE  add;                      \
	MOVD Changes_removed(R5), R11; \
	B    removed;                  \
remove:                                \
	MOVHU (R15)(R11<<1), R12;      \
	ROWS;                          \
	each(minus, R12, R13);         \
removed:                               \
	SUBS $1, R11;                  \
	BGE  remove;                   \
	each(store, R0, R1);           \
	ADD  $bytes, R4;               \
	SUB  $bytes, R8;               \
left:                                  \
	CMP $bytes, R8;                \
	BGE pass

// WEIGH adds the sums in register c, clipped and weighed by register w, to two totals,
// as (c*w)*c: the first product fits 16 bits, and the second widens to 32.
#define WEIGH(c, w, lower, upper) \
	SMAX(4, c, c); SMIN(5, c, c); MUL(c, w, w); SMLAL(c, w, lower); SMLAL2(c, w, upper)

// func advanceNEON(l *layer, c *Changes, sums, base, weights *int16) int32
// It updates blocks of 64 sums, and then single vectors.
TEXT ·advanceNEON(SB), NOSPLIT, $0-44
	MOVD l+0(FP), R10
	MOVD c+8(FP), R5
	MOVD sums+16(FP), R0
	MOVD base+24(FP), R2
	MOVD weights+32(FP), R9
	MOVD layer_rows(R10), R4
	MOVD layer_width(R10), R7
	ADD  $layer_opposite, R10
	LSL  $1, R7                            // the bytes in a row
	MOVD R7, R8                            // those that are left
	ADD  R7, R0, R1
	ADD  R7, R2, R3
	ADD  $Changes_features, R5, R14        // the added features
	MOVD Changes_removed(R5), R11
	ADD  $(2*const_maxFeatures), R14, R15
	SUB  R11<<1, R15                       // the removed ones
	UPDATE(BLOCK, LOAD4, ADD4, SUBTRACT4, STORE4, 128, blockPass, blockAdd, blockAdded, blockRemove, blockRemoved, blocksLeft)
	UPDATE(VECTOR, LOAD1, ADD1, SUBTRACT1, STORE1, 16, onePass, oneAdd, oneAdded, oneRemove, oneRemoved, onesLeft)

	SUB  R7, R0
	VEOR V0.B16, V0.B16, V0.B16
	VEOR V1.B16, V1.B16, V1.B16
	VEOR V2.B16, V2.B16, V2.B16
	VEOR V3.B16, V3.B16, V3.B16
	VEOR V4.B16, V4.B16, V4.B16
	MOVD $const_InputOne, R12
	VDUP R12, V5.H8

weigh:
	VLD1.P 32(R0), [V6.H8, V7.H8]
	VLD1.P 32(R9), [V8.H8, V9.H8]
	WEIGH(6, 8, 0, 1)
	WEIGH(7, 9, 2, 3)
	SUBS   $16, R7
	BGT    weigh

	VADD  V1.S4, V0.S4, V0.S4
	VADD  V3.S4, V2.S4, V2.S4
	VADD  V2.S4, V0.S4, V0.S4
	VADDV V0.S4, V0
	VMOV  V0.S[0], R0
	MOVW  R0, ret+40(FP)
	RET
