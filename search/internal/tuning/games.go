package tuning

// byGame holds the parameters in which each built-in game differs from the defaults. A game without an entry takes that of
// the game that it is made from. "conjure tune" prints a replacement for one of the maps below.
var byGame = map[string]map[string]int{
	"chess": chess, "creation": creation, "chessfree60": free60, "chessfree60-6x6": free60, "heaven": heaven, "heaven-b": heavenB,
}

var chess = map[string]int{
	"AspirationWindow": 20, "CaptureHistory": 149, "ContinuationCorrection": 94, "DeltaMargin": 268,
	"DoubleExtensionMargin": 18, "EvalDiffBonus": 11, "FailLowBonus": 65, "FutilityBase": 94, "FutilityMargin": 79,
	"HistoryBonusMax": 1858, "HistoryBonusSlope": 261, "HistoryMalusMax": 1872, "HistoryMalusSlope": 366,
	"HistoryPruningMargin": 4966, "HopelessBeta": -300, "LMPBase": 44, "LMPImprovingBase": 91, "LMPImprovingSlope": 164,
	"LMPThreats": 2, "LMRBase": 79, "LMRCutNode": 141, "LMRCutoffCount": 154, "LMRDeeperMargin": 57,
	"LMRHistoryDivisor": 17367, "LMRKiller": 78, "LMRNoisy": 132, "LMRNoisyTTMove": 110, "LMRNotImproving": 100,
	"LMRPV": 14, "LMRSlope": 32, "LMRTTPV": 122, "LMRThreat": 161, "NonPawnCorrection": 141, "NullMoveBase": 376,
	"NullMoveEvalDivisor": 162, "NullMoveSlope": 37, "OffboardCorrection": 0, "PawnCorrection": 66, "ProbCutMargin": 174,
	"QuiescenceDepth": 9, "QuiescenceMoveLimit": 5, "RazorMargin": 390, "ReverseFutilityDepth": 5,
	"ReverseFutilityImproving": 94, "ReverseFutilityMargin": 88, "SEENoisyMargin": 105, "SEEQuietMargin": 26,
	"SingularDepth": 4, "SingularMargin": 33, "ThreatEntryMalus": 3875, "ThreatEscapeBonus": 9281,
	"ThreatExtensionDepth": 2,
}

var creation = map[string]int{
	"AspirationWindow": 22, "CaptureHistory": 158, "ContinuationCorrection": 113, "DeltaMargin": 199,
	"DoubleExtensionMargin": 17, "EvalDiffBonus": 14, "FailLowBonus": 66, "FutilityBase": 87, "FutilityDepth": 7,
	"FutilityMargin": 75, "HistoryBonusMax": 2059, "HistoryBonusSlope": 283, "HistoryMalusMax": 1541,
	"HistoryMalusSlope": 414, "HistoryPruningMargin": 4473, "HopelessBeta": -400, "LMPBase": 34, "LMPImprovingBase": 79,
	"LMPImprovingSlope": 173, "LMPSlope": 90, "LMPThreats": 12, "LMRBase": 59, "LMRCutNode": 152, "LMRCutoffCount": 130,
	"LMRDeeperMargin": 58, "LMRHistoryDivisor": 15407, "LMRKiller": 88, "LMRNoisy": 135, "LMRNoisyTTMove": 85,
	"LMRNotImproving": 122, "LMRPV": 27, "LMRPlacement": 124, "LMRSlope": 35, "LMRTTPV": 87, "LMRThreat": 133,
	"NonPawnCorrection": 141, "NullMoveBase": 415, "NullMoveEvalDivisor": 175, "NullMoveSlope": 29, "PawnCorrection": 23,
	"ProbCutMargin": 173, "QuiescenceMoveLimit": 5, "RazorMargin": 461, "ReverseFutilityDepth": 5,
	"ReverseFutilityImproving": 112, "ReverseFutilityMargin": 88, "SEENoisyMargin": 117, "SEEQuietMargin": 34,
	"SingularDepth": 4, "SingularMargin": 22, "ThreatEntryMalus": 2535, "ThreatEscapeBonus": 10213,
	"ThreatExtensionDepth": 3,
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
