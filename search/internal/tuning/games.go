package tuning

// byGame holds the parameters in which each built-in game differs from the defaults. A game without an entry takes that of
// the game that it is made from. "conjure tune" prints a replacement for one of the maps below.
var byGame = map[string]map[string]int{
	"chess": chess, "creation": creation, "chessfree60": free60, "chessfree60-6x6": free60, "heaven": heaven, "heaven-b": heaven,
}

var chess = map[string]int{
	"AspirationWindow": 20, "BlameSlope": 366, "CaptureHistory": 149, "CutNodeReduction": 141, "DeeperMargin": 57,
	"DeltaMargin": 268, "DisgraceMerit": 4966, "DoubleMargin": 18, "EscapeMerit": 9281, "ExposureMerit": 3875,
	"FutilityBase": 94, "FutilityMargin": 79, "KillerRelief": 78, "LateMoves": 44, "LateMovesImproving": 91,
	"LateMovesImprovingSlope": 164, "LateThreats": 2, "LineCorrection": 94, "MeritPerPly": 17367, "MostBlame": 1872,
	"MostReward": 1858, "NoisyHintReduction": 110, "NoisyLoss": 105, "NoisyRelief": 132, "NullMoveBase": 376,
	"NullMoveSlope": 37, "NullMoveSurplus": 162, "OpenRelief": 14, "PawnCorrection": 66, "PieceCorrection": 141,
	"ProbCutMargin": 174, "ProminentRelief": 122, "QuiescenceDepth": 9, "QuiescenceWidth": 5, "QuietLoss": 26,
	"RazorMargin": 390, "ReductionBase": 79, "ReductionSlope": 32, "RefutedReduction": 154, "RewardSlope": 261,
	"SingularDepth": 4, "SingularMargin": 33, "StandPatDepth": 5, "StandPatImproving": 94, "StandPatMargin": 88,
	"SwingMerit": 11, "ThreatDepth": 2, "ThreatRelief": 161, "UnrefutedReward": 65, "WorseningReduction": 100,
}

var creation = map[string]int{
	"AspirationWindow": 22, "BlameSlope": 414, "CaptureHistory": 158, "CutNodeReduction": 152, "DeeperMargin": 58,
	"DeltaMargin": 199, "DisgraceMerit": 4473, "DoubleMargin": 17, "EscapeMerit": 10213, "ExposureMerit": 2535,
	"FutilityBase": 87, "FutilityDepth": 7, "FutilityMargin": 75, "KillerRelief": 88, "LateMoves": 34,
	"LateMovesImproving": 79, "LateMovesImprovingSlope": 173, "LateMovesSlope": 90, "LateThreats": 12,
	"LineCorrection": 113, "MeritPerPly": 15407, "MostBlame": 1541, "MostReward": 2059, "NoisyHintReduction": 85,
	"NoisyLoss": 117, "NoisyRelief": 135, "NullMoveBase": 415, "NullMoveSlope": 29, "NullMoveSurplus": 175,
	"OpenRelief": 27, "PawnCorrection": 23, "PieceCorrection": 141, "PlacementReduction": 124, "ProbCutMargin": 173,
	"ProminentRelief": 87, "QuiescenceWidth": 5, "QuietLoss": 34, "RazorMargin": 461, "ReductionBase": 59,
	"ReductionSlope": 35, "RefutedReduction": 130, "RewardSlope": 283, "SingularDepth": 4, "SingularMargin": 22,
	"StandPatDepth": 5, "StandPatImproving": 112, "StandPatMargin": 88, "SwingMerit": 14, "ThreatDepth": 3,
	"ThreatRelief": 133, "UnrefutedReward": 66, "WorseningReduction": 122,
}

// free60 was tuned on the 6x6 board.
var free60 = map[string]int{
	"AspirationWindow": 40, "BlameSlope": 264, "CaptureHistory": 122, "ClockMoves": 12, "CutNodeReduction": 116,
	"DeeperMargin": 61, "DeltaMargin": 245, "DisgraceMerit": 4988, "DoubleMargin": 21, "EscapeMerit": 1098,
	"ExposureMerit": 4074, "FutilityBase": 2, "FutilityMargin": 38, "KillerRelief": 39, "LateMoves": 41,
	"LateMovesImproving": 72, "LateMovesImprovingSlope": 118, "LateMovesSlope": 86, "LateThreats": 2, "LineCorrection": 62,
	"MeritPerPly": 8583, "MostBlame": 1639, "MostReward": 2007, "NoisyHintReduction": 46, "NoisyLoss": 143,
	"NoisyRelief": 177, "NullMoveBase": 476, "NullMoveSlope": 22, "NullMoveSurplus": 178, "OpenRelief": 63,
	"PawnCorrection": 124, "PieceCorrection": 95, "PlacementReduction": 7, "ProbCutMargin": 184, "ProminentRelief": 112,
	"QuiescenceDepth": 6, "QuiescenceWidth": 6, "QuietLoss": 20, "RazorMargin": 456, "ReductionBase": 74,
	"RefutedReduction": 139, "RewardSlope": 166, "SingularMargin": 18, "StandPatDepth": 7, "StandPatImproving": 113,
	"StandPatMargin": 109, "ThreatDepth": 1, "ThreatRelief": 112, "UnhintedDepth": 7, "UnrefutedReward": 71,
	"WorseningReduction": 82,
}

// heaven was tuned on variant B.
var heaven = map[string]int{
	"AspirationWindow": 49, "BlameSlope": 284, "CaptureHistory": 152, "ClockMoves": 10, "CutNodeReduction": 97,
	"DeeperMargin": 92, "DeltaMargin": 247, "DisgraceMerit": 5228, "DoubleMargin": 32, "EscapeMerit": 8877,
	"ExchangeDepth": 0, "ExposureMerit": 2686, "Fade": 0, "FutilityBase": 34, "FutilityDepth": 7, "FutilityMargin": 103,
	"KillerRelief": 49, "LateMoves": 42, "LateMovesImproving": 37, "LateMovesImprovingSlope": 241, "LateMovesSlope": 84,
	"LateThreats": 7, "LineCorrection": 164, "MeritPerPly": 11447, "MostBlame": 904, "MostReward": 2622,
	"NoisyHintReduction": 93, "NoisyLoss": 107, "NoisyRelief": 111, "NullMoveBase": 436, "NullMoveSlope": 34,
	"NullMoveSurplus": 194, "OpenRelief": 141, "PawnCorrection": 65, "PieceCorrection": 112, "PlacementReduction": -122,
	"ProbCutMargin": 309, "ProminentRelief": 118, "QuiescenceDepth": 8, "QuiescenceWidth": 4, "QuietLoss": 27,
	"RazorMargin": 760, "ReductionBase": 106, "ReductionSlope": 52, "RefutedReduction": 26, "RewardSlope": 279,
	"SingularDepth": 5, "SingularMargin": 26, "StandPatImproving": 124, "StandPatMargin": 62, "SwingMerit": 11,
	"ThreatDepth": 4, "ThreatRelief": 229, "UnrefutedReward": 84, "WorseningReduction": 48,
}
