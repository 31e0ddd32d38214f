package tuning

// byGame holds the parameters in which each built-in game differs from the defaults. A game without an entry takes that of
// the game that it is made from. "conjure tune" prints a replacement for one of the maps below.
var byGame = map[string]map[string]int{
	"chess": chess, "creation": creation, "chessfree60": free60, "chessfree60-6x6": free60, "heaven": heaven, "heaven-b": heavenB,
}

var chess = map[string]int{
	"AspirationWindow": 17, "CaptureFutilityBase": 192, "CaptureFutilityDepth": 5, "CaptureFutilityMargin": 146,
	"CaptureHistory": 135, "ClockFall": 133, "ClockHard": 537, "ClockMoves": 19, "ClockNodeBase": 161, "ClockNodeSlope": 99,
	"ClockSoft": 72, "ClockUnrest": 67, "ContinuationCorrection": 97, "CorrectionRate": 385, "DeltaMargin": 333,
	"DoubleExtensionMargin": 19, "EvalDiffBonus": 13, "FailLowBonus": 53, "FutilityBase": 39, "FutilityMargin": 71,
	"HindsightMargin": 123, "HindsightReduction": 2, "HistoryBonusMax": 1884, "HistoryBonusSlope": 317,
	"HistoryMalusMax": 1902, "HistoryMalusSlope": 402, "HistoryPruningMargin": 6433, "HopelessBeta": -300, "LMPBase": 42,
	"LMPImprovingBase": 89, "LMPImprovingSlope": 167, "LMPSlope": 70, "LMPThreats": 4, "LMRBase": 125, "LMRCutNode": 116,
	"LMRCutoffCount": 115, "LMRDeeperMargin": 50, "LMRHistoryDivisor": 18144, "LMRKiller": 92, "LMRNoTTMove": 66,
	"LMRNoisy": 145, "LMRNoisyTTMove": 92, "LMRNotImproving": 120, "LMRPV": 9, "LMRPlacement": 30, "LMRSlope": 29,
	"LMRTTPV": 102, "LMRTTPVFailLow": 83, "LMRThreat": 186, "NonPawnCorrection": 140, "NullMoveBase": 352,
	"NullMoveEvalDivisor": 181, "NullMoveSlope": 38, "OffboardCorrection": 5, "PawnCorrection": 79, "PawnHistoryBonus": 50,
	"ProbCutMargin": 192, "QuiescenceDepth": 9, "RazorMargin": 379, "ResearchBonus": 42, "ReverseFutilityDepth": 5,
	"ReverseFutilityImproving": 98, "ReverseFutilityMargin": 80, "ReverseFutilityUncertainty": 44, "SEENoisyMargin": 110,
	"SEEQuietMargin": 33, "SingularDepth": 4, "SingularMargin": 41, "StandPatBlend": 2, "TTCutoffBonus": 42,
	"ThreatEntryMalus": 3932, "ThreatEscapeBonus": 11851, "ThreatExtensionDepth": 2, "TripleExtensionMargin": 203,
}

var creation = map[string]int{
	"AspirationWindow": 18, "CaptureFutilityBase": 223, "CaptureFutilityMargin": 167, "CaptureHistory": 160,
	"ClockFall": 150, "ClockHard": 389, "ClockMoves": 21, "ClockNodeBase": 148, "ClockNodeSlope": 97, "ClockSoft": 57,
	"ClockUnrest": 45, "ContinuationCorrection": 117, "CorrectionRate": 358, "DeltaMargin": 221,
	"DoubleExtensionMargin": 17, "EvalDiffBonus": 13, "FailLowBonus": 57, "FutilityBase": 72, "FutilityDepth": 7,
	"FutilityMargin": 69, "HindsightMargin": 107, "HistoryBonusMax": 2011, "HistoryBonusSlope": 299,
	"HistoryMalusMax": 1424, "HistoryMalusSlope": 394, "HistoryPruningMargin": 5092, "HopelessBeta": -400, "IIRDepth": 6,
	"LMPBase": 33, "LMPImprovingBase": 76, "LMPImprovingSlope": 156, "LMPSlope": 88, "LMPThreats": 13, "LMRBase": 65,
	"LMRCutNode": 141, "LMRCutoffCount": 175, "LMRDeeperMargin": 40, "LMRHistoryDivisor": 15811, "LMRKiller": 103,
	"LMRNoTTMove": 62, "LMRNoisy": 162, "LMRNoisyTTMove": 96, "LMRNotImproving": 119, "LMRPV": 12, "LMRPlacement": 118,
	"LMRSlope": 32, "LMRTTPV": 77, "LMRTTPVFailLow": 76, "LMRThreat": 128, "NonPawnCorrection": 153, "NullMoveBase": 397,
	"NullMoveEvalDivisor": 182, "NullMoveSlope": 29, "OffboardCorrection": 38, "PawnCorrection": 26, "PawnHistoryBonus": 72,
	"ProbCutMargin": 178, "QuiescenceDepth": 11, "QuiescenceMoveLimit": 5, "RazorMargin": 497, "ResearchBonus": 48,
	"ReverseFutilityDepth": 4, "ReverseFutilityImproving": 120, "ReverseFutilityMargin": 88,
	"ReverseFutilityUncertainty": 45, "SEENoisyMargin": 130, "SEEQuietMargin": 39, "SingularDepth": 4, "SingularMargin": 26,
	"StandPatBlend": 7, "TTCutoffBonus": 46, "ThreatEntryMalus": 2872, "ThreatEscapeBonus": 10173,
	"ThreatExtensionDepth": 3, "TripleExtensionMargin": 192,
}

// free60 was tuned on the 6x6 board.
var free60 = map[string]int{
	"AspirationWindow": 40, "CaptureHistory": 122, "ClockMoves": 12, "ContinuationCorrection": 62, "DeltaMargin": 245,
	"DoubleExtensionMargin": 21, "FailLowBonus": 71, "FutilityBase": 2, "FutilityMargin": 38, "HistoryBonusMax": 2007,
	"HistoryBonusSlope": 166, "HistoryMalusMax": 1639, "HistoryMalusSlope": 264, "HistoryPruningMargin": 4988,
	"IIRDepth": 7, "LMPAfterFutility": 8, "LMPBase": 41, "LMPImprovingBase": 72, "LMPImprovingSlope": 118, "LMPSlope": 86,
	"LMPThreats": 2, "LMRBase": 74, "LMRCutNode": 116, "LMRCutoffCount": 139, "LMRDeeperMargin": 61,
	"LMRHistoryDivisor": 8583, "LMRKiller": 39, "LMRNoisy": 177, "LMRNoisyTTMove": 46, "LMRNotImproving": 82, "LMRPV": 63,
	"LMRPlacement": 7, "LMRTTPV": 112, "LMRThreat": 112, "NonPawnCorrection": 95, "NullMoveBase": 476,
	"NullMoveEvalDivisor": 178, "NullMoveSlope": 22, "PawnCorrection": 124, "ProbCutMargin": 184, "QuiescenceDepth": 6,
	"QuiescenceMoveLimit": 6, "RazorMargin": 456, "ReverseFutilityDepth": 7, "ReverseFutilityImproving": 113,
	"ReverseFutilityMargin": 109, "SEENoisyMargin": 143, "SEEQuietMargin": 20, "SingularMargin": 18,
	"ThreatEntryMalus": 4074, "ThreatEscapeBonus": 1098, "ThreatExtensionDepth": 1, "ZugzwangMoves": 6,
}

var heaven = map[string]int{
	"AspirationReduction": 2, "AspirationWindow": 61, "CaptureFutilityBase": 244, "CaptureFutilityDepth": 5,
	"CaptureFutilityMargin": 153, "CaptureHistory": 181, "ClockFall": 96, "ClockHard": 440, "ClockMoves": 8,
	"ClockNodeBase": 164, "ClockNodeSlope": 94, "ClockSoft": 70, "ClockUnrest": 82, "ContinuationCorrection": 169,
	"CorrectionRate": 356, "DeltaMargin": 197, "DoubleExtensionMargin": 43, "EvalDiffBonus": 10, "FailLowBonus": 126,
	"FiftyMoveDamping": 0, "FutilityBase": 10, "FutilityDepth": 6, "FutilityMargin": 88, "HindsightMargin": 112,
	"HindsightReduction": 2, "HistoryBonusMax": 2988, "HistoryBonusSlope": 310, "HistoryMalusMax": 1069,
	"HistoryMalusSlope": 234, "HistoryPruningDepth": 3, "HistoryPruningMargin": 4480, "HopelessBeta": -1500, "IIRDepth": 4,
	"LMPAfterFutility": 59, "LMPBase": 39, "LMPImprovingBase": 38, "LMPImprovingSlope": 284, "LMPSlope": 101,
	"LMPThreats": 15, "LMRBase": 115, "LMRCutNode": 126, "LMRCutoffCount": 5, "LMRDeeperMargin": 79,
	"LMRHistoryDivisor": 13305, "LMRKiller": 65, "LMRNoTTMove": 73, "LMRNoisy": 88, "LMRNoisyTTMove": 124,
	"LMRNotImproving": 47, "LMRPV": 148, "LMRPlacement": -172, "LMRSlope": 47, "LMRTTPV": 165, "LMRTTPVFailLow": 43,
	"LMRThreat": 238, "NonPawnCorrection": 111, "NullMoveBase": 358, "NullMoveEvalDivisor": 156, "NullMoveSlope": 41,
	"OffboardCorrection": 12, "PawnCorrection": 53, "PawnHistoryBonus": 72, "ProbCutMargin": 324, "QuiescenceDepth": 8,
	"QuiescenceMoveLimit": 4, "RazorMargin": 684, "ResearchBonus": 58, "ReverseFutilityImproving": 96,
	"ReverseFutilityMargin": 65, "ReverseFutilityUncertainty": 27, "SEENoisyMargin": 113, "SEEPruningDepth": 0,
	"SEEQuietMargin": 24, "SingularDepth": 5, "SingularMargin": 27, "StandPatBlend": 66, "TTCutoffBonus": 33,
	"ThreatEntryMalus": 3501, "ThreatEscapeBonus": 8369, "ThreatExtensionDepth": 5, "TripleExtensionMargin": 194,
	"ZugzwangMoves": 3,
}

var heavenB = map[string]int{
	"AspirationWindow": 49, "CaptureHistory": 152, "ClockMoves": 10, "ContinuationCorrection": 164, "DeltaMargin": 247,
	"DoubleExtensionMargin": 32, "EvalDiffBonus": 11, "FailLowBonus": 84, "FiftyMoveDamping": 0, "FutilityBase": 34,
	"FutilityDepth": 7, "FutilityMargin": 103, "HistoryBonusMax": 2622, "HistoryBonusSlope": 279, "HistoryMalusMax": 904,
	"HistoryMalusSlope": 284, "HistoryPruningMargin": 5228, "HopelessBeta": -1500, "LMPAfterFutility": 60, "LMPBase": 42,
	"LMPImprovingBase": 37, "LMPImprovingSlope": 241, "LMPSlope": 84, "LMPThreats": 7, "LMRBase": 106, "LMRCutNode": 97,
	"LMRCutoffCount": 26, "LMRDeeperMargin": 92, "LMRHistoryDivisor": 11447, "LMRKiller": 49, "LMRNoisy": 111,
	"LMRNoisyTTMove": 93, "LMRNotImproving": 48, "LMRPV": 141, "LMRPlacement": -122, "LMRSlope": 52, "LMRTTPV": 118,
	"LMRThreat": 229, "NonPawnCorrection": 112, "NullMoveBase": 436, "NullMoveEvalDivisor": 194, "NullMoveSlope": 34,
	"PawnCorrection": 65, "ProbCutMargin": 309, "QuiescenceDepth": 8, "QuiescenceMoveLimit": 4, "RazorMargin": 760,
	"ReverseFutilityImproving": 124, "ReverseFutilityMargin": 62, "SEENoisyMargin": 107, "SEEPruningDepth": 0,
	"SEEQuietMargin": 27, "SingularDepth": 5, "SingularMargin": 26, "StandPatBlend": 64, "ThreatEntryMalus": 2686,
	"ThreatEscapeBonus": 8877, "ThreatExtensionDepth": 4, "ZugzwangMoves": 3,
}
