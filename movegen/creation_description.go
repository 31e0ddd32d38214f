package movegen

import (
	"conjure/board"
	"conjure/internal/base/odds"
	"conjure/internal/base/spec"
)

// Chess returns the rules of orthodox chess.
func Chess() Rules { return &chess }

// Creation returns the rules of Creation Chess.
func Creation() Rules { return &creation }

var chess = creationRules{description{
	family:   FamilyCreation,
	geometry: board.Orthodox,
	startFEN: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
	traits:   royalKings | castling,
	Sheet: spec.Sheet{
		Names: spec.Names{
			UCI: "chess", Title: "Chess", XBoard: "normal", XBoardKnows: true,
			PGN: []string{"standard", "normal", "orthodox", "classical", "from position"},
		},
		Draws:   orthodoxDraws,
		Network: spec.Network{Inputs: "creation", File: "chess.nnue"},
		Odds:    odds.Model{Lead: 170, Spread: 117},
		Search:  chessSearch,
		Bench: spec.Bench{Depth: 11, PerftDepth: 5, Positions: []string{
			"rnq1kb1r/ppp1pp2/3p1n1p/5bp1/3P4/1QP1PNB1/PP1N1PPP/R3KB1R b KQkq - 0 8",
			"r3kb1r/3qnppp/1p2pn2/pP6/Q7/4BN1P/P3PPP1/R3KB1R b KQkq - 0 15",
			"1r3rk1/1ppb4/p2npp1p/P2p4/2PP4/3B1RP1/2PN2PP/1R4K1 b - - 0 23",
			"4r1k1/2p3pp/ppb2r2/P2pp3/1BP5/1P2PP2/3R2PP/3R2K1 b - - 0 30",
			"3B2k1/6pp/2p2p2/3b4/P4P2/1P2p3/2P4P/5K2 b - - 0 38",
			"1q6/1P1R4/P5pk/5p1p/1p3P2/2r4P/6PK/5Q2 b - - 2 45",
			"8/R4bp1/p1r3k1/7p/3BP3/4K3/6PP/8 b - - 9 53",
		}},
		Board: spec.Board{Palette: "wood", Primer: []string{
			"Checkmate the other king: attack it so that no move gets it out of the attack.",
			"Rooks move straight, bishops diagonally, queens both ways and kings one step. Knights jump in an L.",
			"Pawns step ahead, two squares at first if you like, and capture diagonally. They promote on the last rank.",
			"To castle, move the king two squares towards the rook.",
			"Stalemate, a position seen three times, fifty moves without a capture or pawn move, and too little material are draws.",
		}},
	},
}}

var creation = creationRules{description{
	family:   FamilyCreation,
	geometry: board.Orthodox,
	startFEN: "8/8/8/8/8/8/8/8[rnbqkbnr/pppppppp/PPPPPPPP/RNBQKBNR] w KQkq - 0 1",
	traits:   Reserves | royalKings | castling,
	Sheet: spec.Sheet{
		Names:   spec.Names{UCI: "creation", Title: "Creation Chess", XBoard: "creation"},
		Draws:   orthodoxDraws,
		Network: spec.Network{Inputs: "creation", File: "creation.nnue"},
		Odds:    odds.Model{Lead: 223, Spread: 148},
		Search:  creationSearch,
		Bench: spec.Bench{Depth: 9, PerftDepth: 4, Nearest: []spec.Course{crazyhouseCourse, chessCourse}, Positions: []string{
			"1r6/7p/2npb3/2p5/R7/2NB1N2/8/4R3[3qk1nr/pp1p1pp1/PPPPPPPP/3QK3] b k - 0 8",
			"4r3/8/2n2n2/3p4/P2P4/1P2PB2/5K1P/2R5[2bqk3/pp3ppp/2P3P1/1N1Q2N1] b - - 0 15",
			"3k4/7r/3nbq2/ppp2p2/5P2/1PP5/3RQBB1/4K3[8/3pp1pp/P1P1P1PP/8] b - - 0 23",
			"5k2/7p/2p1p1p1/2q1P3/6P1/7P/8/3K4[8/p3p3/PP6/3Q4] b - - 0 30",
			"8/2k1qQp1/p1np2Pp/4p2P/2P1P3/8/1r3P2/R4K2[8/8/8/8] b - - 3 38",
			"R7/pp1k4/8/8/P6P/1P4P1/1r6/4K3[8/2p3p1/8/8] b - - 6 45",
			"8/1p1k4/2p3K1/P6N/3P3b/1P4n1/1B6/8[8/p7/8/8] b - - 0 53",
		}},
		Board: spec.Board{Palette: "violet", Primer: []string{
			"Your pieces wait in reserve, in line with their homes: the squares where they would start in chess.",
			"Each turn, move a piece as in chess or create one: on its home, or one move from there, within three steps and in your own half. " +
				"Creating can capture.",
			"Once you create your queen, your king is due next. It cannot enter on an attacked square, and if it has no square left you lose.",
			"Check begins when both kings are on the board. From then on, reserve pieces also check wherever they could capture.",
			"Checkmate wins.",
		}},
	},
}}

// chessSearch is what "conjure tune" finds in chess.
var chessSearch = map[string]int{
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

// creationSearch is what "conjure tune" finds in Creation Chess.
var creationSearch = map[string]int{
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
