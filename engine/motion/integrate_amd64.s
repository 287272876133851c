//go:build !purego

#include "textflag.h"

// func addBlocksAVX2(positions *Position, velocities *Velocity, blocks int)
// A block is 64 bytes, which need not be aligned. blocks must be at least 1.
TEXT ·addBlocksAVX2(SB), NOSPLIT, $0-24
	MOVQ positions+0(FP), DI
	MOVQ velocities+8(FP), SI
	MOVQ blocks+16(FP), CX

	PCALIGN $32

block:
	VMOVDQU (DI), Y0
	VMOVDQU 32(DI), Y1
	VPADDD  (SI), Y0, Y0
	VPADDD  32(SI), Y1, Y1
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	ADDQ    $64, DI
	ADDQ    $64, SI
	DECQ    CX
	JNZ     block

	VZEROUPPER
	RET
