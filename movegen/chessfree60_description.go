package movegen

import (
	"slices"
	"strconv"
	"strings"

	"conjure/board"
	"conjure/internal/base/odds"
	"conjure/internal/base/spec"
)

// ChessFree60 returns the rules of ChessFree60 on the 5x5 board.
func ChessFree60() Rules { return free60 }

// ChessFree60Long returns the rules of ChessFree60 on the 6x6 board.
func ChessFree60Long() Rules { return free60Long }

// newFree60 adds to a variant's board and sheet what both variants share.
func newFree60(geometry func() *board.Geometry, size int, sheet spec.Sheet) *free60Rules {
	row := func(rank int) board.Bitboard { return (1<<size - 1) << (8 * rank) }
	emptyRows := slices.Repeat([]string{strconv.Itoa(size)}, size)
	sheet.Draws = orthodoxDraws
	return &free60Rules{
		description: description{
			Sheet:    sheet,
			family:   FamilyChessFree60,
			geometry: geometry,
			startFEN: strings.Join(emptyRows, "/") + "[KQRBNPPPPkqrbnpppp] w - - 0 1",
			traits:   Lineups | Facings | royalKings,
		},
		backRows: [2]board.Bitboard{row(0), row(size - 1)},
		halves:   [2]board.Bitboard{row(0) | row(1), row(size-1) | row(size-2)},
		gates:    row(0) | row(1) | row(size-1) | row(size-2),
	}
}

var free60 = newFree60(board.Square5, 5, spec.Sheet{
	Names:   spec.Names{UCI: "chessfree60", Title: "ChessFree60", XBoard: "chessfree60"},
	Network: spec.Network{Inputs: "chessfree60", File: "chessfree60.nnue"},
	Odds:    odds.Model{Lead: 181, Spread: 64},
	Search:  free60Search,
	Bench: spec.Bench{Depth: 14, PerftDepth: 8, Nearest: []spec.Course{gardnerCourse, chessCourse}, Positions: []string{
		"p3P~/5/5/1k1B1/4K[QRNPPPqrbnppp] w - - 1 5",
		"4p/2K~2/4P/3k~1/5[QRNPPPqrnppp] b - - 2 8",
		"5/2K~2/4n~/1B~3/3k~1[QRNPPPqrbppp] w - - 8 13",
		"2K~2/3R~1/4p/3k1/3P1[QNPPqrnpp] b - - 0 16",
		"P~4/1R~3/K~P~rk~p~/5/2p~2[QNPqnp] w - - 11 21 0/1 -",
		"3R~1/4K~/4p/5/r~3k~[QNPPqnpp] b - - 3 24",
		"1R~3/3K~1/4p/4k~/r~4[QNPPqbpp] w - - 0 29",
	}},
	Board: spec.Board{Palette: "moss", Primer: free60Primer("the middle row")},
})

var free60Long = newFree60(board.Square6, 6, spec.Sheet{
	Names:   spec.Names{UCI: "chessfree60-6x6", Title: "ChessFree60 6×6", XBoard: "chessfree60x6"},
	Network: spec.Network{Inputs: "chessfree60-6x6", File: "chessfree60-6x6.nnue"},
	Odds:    odds.Model{Lead: 214, Spread: 102},
	Search:  free60Search,
	Bench: spec.Bench{Depth: 14, PerftDepth: 8, Nearest: []spec.Course{gardnerCourse, chessCourse}, Positions: []string{
		"6/6/1k1p2/3K2/1P4/6[QRBNPPPqrbnppp] w - - 6 5",
		"6/3K~2/3b~N~1/6/4P1/1k~4[QRBPPPqrnppp] b - - 3 8",
		"2K~3/1B~3p/5P/6/2k3/6[QRNPPPqrbnppp] w - - 1 13",
		"6/1P~K~3/6/P~3p1/2k~3/6[QRNPPqrnppp] b - - 8 16",
		"1b1p2/2nk1K~/6/1P4/6/B5[QRNPPqrpp] w - - 0 21",
		"2K~3/2P~1P1/6/2n3/3k~2/p~5[QRNPPqbpp] b - - 14 24",
		"3R~pk/2P~1np/6/2K~N~2/6/5r~[QPqp] w - - 0 29 2/1 -",
	}},
	Board: spec.Board{Palette: "moss", Primer: free60Primer("the two middle rows")},
})

// free60Search is what "conjure tune" finds on 6x6.
var free60Search = map[string]int{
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

func free60Primer(middle string) []string {
	return []string{
		"Begin by putting your king on your back row, with a pawn beside it. Pieces move as in chess, without castling or double steps.",
		"Each piece’s arrow points to a back row. On getting there it has crossed, and turns round. Pawns walk the way they point.",
		"A crossing lets you summon the next piece of your lineup beside your king, but not onto " + middle + ". " +
			"The rook can earn only two summons in a row.",
		"When your lineup is empty, a crossing pawn becomes a rook, bishop or knight. Use all three before repeating one.",
		"Checkmate wins. A bare king also loses if its lineup is empty or it is walled in.",
	}
}
