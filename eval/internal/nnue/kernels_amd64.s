//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Both kernels are FORWARD, with registers of their own size and their own way to find the features that differ. A step
// takes an offset, and the registers of White's and of Black's sums there.

#define LOAD(offset, w, b) VMOVUPS offset(SI), w; VMOVUPS offset(SI)(R8*1), b
#define ADD(offset, w, b) VPADDW offset(AX), w, w; VPADDW offset(R12), b, b
#define SUBTRACT(offset, w, b) VPSUBW offset(AX), w, w; VPSUBW offset(R12), b, b
#define STORE(offset, w, b) VMOVUPS w, offset(DI); VMOVUPS b, offset(DI)(R8*1)

// Both frames begin with the bytes from White's king bucket to Black's.
#define APART 0(SP)

// ROWS points AX and R12 at White's and Black's row of the feature in AX. R10 is the table of rows.
#define ROWS \
	MOVWLZX 2(R10)(AX*4), R12; \
	MOVWLZX (R10)(AX*4), AX;   \
	IMULQ   R8, AX;            \
	IMULQ   R8, R12;           \
	ADDQ    BX, AX;            \
	ADDQ    BX, R12;           \
	ADDQ    APART, R12

// With AVX2, the features are read off the planes' bits as they are needed.
// The frame holds the bits that each plane has gained, those that it has lost, and
// for each sort a bit for each plane that has none. A 33rd plane is loaded but not used.
#define GAINED 8
#define LOST 272
#define NONE_GAINED 536(SP)
#define NONE_LOST 540(SP)

// SORT stores the bits of four planes that are set in has and not in lacks, and notes in none which have none.
#define SORT(has, lacks, frame, none) \
	VPANDN    has, lacks, Y2;      \
	VMOVDQU   Y2, frame(SP)(CX*8); \
	VPCMPEQQ  Y2, Y3, Y2;          \
	VMOVMSKPD Y2, AX;              \
	SHLL      $4, none;            \
	ORL       AX, none

// COMPARE fills the frame from the accumulators in SI and DI, last plane first.
#define COMPARE \
	MOVQ  transformer_planes(R10), CX; \
	DECQ  CX;                    \
	ANDQ  $~3, CX;               \
	MOVL  $-1, R11;              \
	MOVL  $-1, R12;              \
	VPXOR X3, X3, X3;            \
compare:                             \
	VMOVDQU accumulator_planes(SI)(CX*8), Y0; \
	VMOVDQU accumulator_planes(DI)(CX*8), Y1; \
	SORT(Y1, Y0, GAINED, R11);          \
	SORT(Y0, Y1, LOST, R12);            \
	SUBQ    $4, CX;                     \
	JGE     compare;                    \
	MOVL    R11, NONE_GAINED;           \
	MOVL    R12, NONE_LOST

// SCAN applies a step to the rows of each feature of one sort.
// R11 is the planes that are left, R13 the present one and CX its bits that are left.
// It moves from plane to plane without a branch, which would be mispredicted for each.
#define SCAN(each, step, frame, none, next, done) \
	MOVL   none, R11;            \
	XORL   $-1, R11;             \
	JZ     done;                 \
	TZCNTL R11, R13;             \
	MOVQ   frame(SP)(R13*8), CX; \
next:                                \
	TZCNTQ  CX, R9;                         \
	IMUL3L  $64, R13, AX;                   \
	ADDL    R9, AX;                         \
	ROWS;                                   \
	BLSRL   R11, R9;                        \
	TZCNTL  R9, R14;                        \
	BLSRQ   CX, CX;                         \
	CMOVQEQ frame(SP)(R14*8), CX;           \
	CMOVLEQ R9, R11;                        \
	CMOVLEQ R14, R13;                       \
	each(step);                             \
	TESTL   R11, R11;                       \
	JNZ     next;                           \
done:

#define SCAN_BOTH(each, add, added, remove, removed) \
	SCAN(each, ADD, GAINED, NONE_GAINED, add, added); \
	SCAN(each, SUBTRACT, LOST, NONE_LOST, remove, removed)

// With AVX-512, the features are listed first. Each step of a scan has to wait for the one before, but all the rows of
// a list can be fetched at once. The frame holds, for each sort, the planes' bytes that are not zero and the numbers of
// those bytes. The list of features follows, the gained ones first. Each part has room for whole vectors past its end.
#define GAINED_BYTES 8
#define LOST_BYTES 648
#define NUMBERS 320
#define LIST 1288

// GATHER appends to a sort's bytes, of which there are count, those of 8 planes that are set in has and not in lacks.
#define GATHER(has, lacks, numbers, frame, count) \
	VPANDNQ       has, lacks, Z8;                   \
	VPTESTMB      Z8, Z8, K1;                       \
	VPCOMPRESSB.Z Z8, K1, Z8;                       \
	VPCOMPRESSB.Z numbers, K1, Z9;                  \
	VMOVDQU64     Z8, frame(SP)(count*1);           \
	VMOVDQU64     Z9, (frame+NUMBERS)(SP)(count*1); \
	KMOVQ         K1, AX;                           \
	POPCNTQ       AX, AX;                           \
	ADDQ          AX, count

#define GATHER_BOTH(offset) \
	VMOVDQU64 (accumulator_planes+offset)(SI), Z0; \
	VMOVDQU64 (accumulator_planes+offset)(DI), Z1; \
	VMOVDQU64 ·listing+(listingTables_byteNumbers+offset)(SB), Z2; \
	GATHER(Z1, Z0, Z2, GAINED_BYTES, R11);         \
	GATHER(Z0, Z1, Z2, LOST_BYTES, R12)

// EXPAND appends the features of four bytes, from number CX on, to the list. R14 is the length of that.
#define EXPAND(frame) \
	VPBROADCASTD  (frame+NUMBERS)(SP)(CX*1), Z0; \
	VPSHUFB       Z2, Z0, Z0;                    \
	VPSLLW        $3, Z0, Z0;                    \
	VPADDW        Z3, Z0, Z0;                    \
	MOVL          (frame)(SP)(CX*1), AX;         \
	KMOVD         AX, K1;                        \
	VPCOMPRESSW.Z Z0, K1, Z0;                    \
	VMOVDQU64     Z0, LIST(SP)(R14*2);           \
	POPCNTL       AX, AX;                        \
	ADDQ          AX, R14

// EXPAND_ALL takes 16 bytes at a time, so that its loop seldom repeats and is seldom mispredicted.
#define EXPAND_ALL(frame, count, again) \
	XORL CX, CX;      \
again:                    \
	EXPAND(frame);    \
	EXPAND(frame+4);  \
	EXPAND(frame+8);  \
	EXPAND(frame+12); \
	ADDQ $16, CX;     \
	CMPQ CX, count;   \
	JLT  again

// MAKE_LIST lists the features from the accumulators in SI and DI. The gained ones end at R13, and the lost ones at R14.
#define MAKE_LIST \
	XORL      R11, R11;                                  \
	XORL      R12, R12;                                  \
	GATHER_BOTH(0);                                      \
	GATHER_BOTH(64);                                     \
	GATHER_BOTH(128);                                    \
	GATHER_BOTH(192);                                    \
	VPXOR     X0, X0, X0;                                \
	VMOVDQU   X0, GAINED_BYTES(SP)(R11*1);               \
	VMOVDQU   X0, LOST_BYTES(SP)(R12*1);                 \
	VMOVDQU64 ·listing+listingTables_spread(SB), Z2;     \
	VMOVDQU64 ·listing+listingTables_bitNumbers(SB), Z3; \
	XORL      R14, R14;                                  \
	EXPAND_ALL(GAINED_BYTES, R11, expandGained);         \
	MOVQ      R14, R13;                                  \
	EXPAND_ALL(LOST_BYTES, R12, expandLost)

// WALK applies a step to the rows of each feature of the list, from CX to end. Its loop is aligned, since its speed
// would otherwise vary with the length of the code before it.
#define WALK(each, step, end, next, done) \
	CMPQ CX, end; \
	JGE  done;    \
	PCALIGN $32;  \
next:                 \
	MOVWLZX LIST(SP)(CX*2), AX; \
	ROWS;                       \
	each(step);                 \
	INCQ    CX;                 \
	CMPQ    CX, end;            \
	JLT     next;               \
done:

#define WALK_BOTH(each, add, added, remove, removed) \
	XORL CX, CX;                      \
	WALK(each, ADD, R13, add, added); \
	WALK(each, SUBTRACT, R14, remove, removed)

// UPDATE keeps so many bytes of each half in registers while all the changes are
// applied to them, for as long as that many are left. The rest are its labels.
#define UPDATE(apply, each, bytes, pass, add, added, remove, removed, left) \
	JMP left;                                 \
pass:                                             \
	each(LOAD);                               \
	apply(each, add, added, remove, removed); \
	each(STORE);                              \
	ADDQ $bytes, SI;                          \
	ADDQ $bytes, DI;                          \
	ADDQ $bytes, BX;                          \
	SUBQ $bytes, DX;                          \
left:                                             \
	CMPQ DX, $bytes;                          \
	JGE  pass

// WEIGH adds to total the sums at an address, clipped (c) and weighed (w), as
// (c*w)*c: the first product fits 16 bits, and the second widens to 32.
#define WEIGH(sums, weights, total, zero, one, c, cw) \
	VPMAXSW  sums, zero, c;  \
	VPMINSW  one, c, c;      \
	VPMULLW  weights, c, cw; \
	VPMADDWD c, cw, cw;      \
	VPADDD   cw, total, total

// FORWARD updates the sums, and leaves the weighted totals in the lanes of v0. A vector has so many bytes.
// R8 is the bytes in a row, and DX those that are left.
#define FORWARD(updateAll, bytes, v0, v1, v2, v3, v4) \
	MOVQ accumulator_sums(SI), SI;   \
	MOVQ accumulator_sums(DI), DI;   \
	MOVQ transformer_rows(R10), BX;  \
	MOVQ transformer_first(R10), AX; \
	LEAQ (BX)(AX*2), BX;       \
	MOVQ (transformer_first+8)(R10), R8; \
	SUBQ AX, R8;               \
	ADDQ R8, R8;               \
	MOVQ R8, APART;            \
	MOVQ transformer_width(R10), R8; \
	MOVQ transformer_rowOf(R10), R10; \
	ADDQ R8, R8;               \
	MOVQ R8, DX;               \
	updateAll;                 \
	SUBQ         R8, DI;                              \
	VPXOR        X0, X0, X0;                          \
	VPXOR        X1, X1, X1;                          \
	MOVL         $const_InputOne, AX;                 \
	VMOVD        AX, X2;                              \
	VPBROADCASTW X2, v2;                              \
weigh:                                                    \
	WEIGH((DI), (R15), v0, v1, v2, v3, v4);            \
	WEIGH(bytes(DI), bytes(R15), v0, v1, v2, v3, v4);  \
	ADDQ $(2*bytes), DI;                              \
	ADDQ $(2*bytes), R15;                             \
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
#define TWO_BLOCKS512(step) BLOCK512(step); step(256, Z8, Z12); step(320, Z9, Z13); step(384, Z10, Z14); step(448, Z11, Z15)

// Each pass goes through all the features again, so the widest come first. A block is 128 sums.
#define UPDATE256 \
	UPDATE(SCAN_BOTH, BLOCK256, 256, blockPass, blockAdd, blockAdded, blockRemove, blockRemoved, blocksLeft); \
	UPDATE(SCAN_BOTH, VECTOR256, 32, onePass, oneAdd, oneAdded, oneRemove, oneRemoved, onesLeft)

#define UPDATE512 \
	UPDATE(WALK_BOTH, TWO_BLOCKS512, 512, twoPass, twoAdd, twoAdded, twoRemove, twoRemoved, twosLeft);        \
	UPDATE(WALK_BOTH, BLOCK512, 256, blockPass, blockAdd, blockAdded, blockRemove, blockRemoved, blocksLeft); \
	UPDATE(WALK_BOTH, VECTOR512, 64, onePass, oneAdd, oneAdded, oneRemove, oneRemoved, onesLeft)

// func forwardAVX2(l *transformer, next, base *accumulator, weights *int16) int32
TEXT ·forwardAVX2(SB), NOSPLIT, $544-36
	MOVQ l+0(FP), R10
	MOVQ next+8(FP), DI
	MOVQ base+16(FP), SI
	MOVQ weights+24(FP), R15
	COMPARE
	FORWARD(UPDATE256, 32, Y0, Y1, Y2, Y3, Y4)
	TOTAL
	MOVL AX, ret+32(FP)
	RET

// func forwardAVX512(l *transformer, next, base *accumulator, weights *int16) int32
TEXT ·forwardAVX512(SB), $5448-36
	MOVQ          l+0(FP), R10
	MOVQ          next+8(FP), DI
	MOVQ          base+16(FP), SI
	MOVQ          weights+24(FP), R15
	MAKE_LIST
	FORWARD(UPDATE512, 64, Z0, Z1, Z2, Z3, Z4)
	VEXTRACTI64X4 $1, Z0, Y1
	VPADDD        Y1, Y0, Y0
	TOTAL
	MOVL          AX, ret+32(FP)
	RET
