package movegen

import (
	"conjure/board"
	"conjure/internal/base/odds"
	"conjure/internal/base/spec"
)

// Heaven returns the rules of Heaven, variant A: only friends lend their moves.
func Heaven() Rules { return &heaven }

// HeavenB returns the rules of Heaven, variant B: enemies lend their moves too.
func HeavenB() Rules { return &heavenB }

const heavenStart = "***k***/**ppp**/*1bnr1*/7/7/7/*1NRB1*/**PPP**/***K***[] w - - 0 1"

// describeHeaven adds to a variant's sheet what both variants share.
func describeHeaven(sheet spec.Sheet) description {
	sheet.Draws = spec.Draws{Occurrences: orthodoxDraws.Occurrences, Clock: spec.Never}
	sheet.WinsAtOnceIsExact = true
	return description{
		Sheet:      sheet,
		family:     FamilyHeaven,
		geometry:   board.Diamond,
		startFEN:   heavenStart,
		traits:     Hands | Goalfields | Lending,
		goalfields: [2]board.Square{whiteGoalfield, blackGoalfield},
	}
}

var heaven = heavenRules{description: describeHeaven(spec.Sheet{
	Names:   spec.Names{UCI: "heaven", Title: "Heaven", XBoard: "heaven"},
	Network: spec.Network{Inputs: "heaven", File: "heaven.nnue"},
	Proof:   "heaven.proof",
	Odds:    odds.Model{Lead: 38, Spread: 145},
	Search:  heavenSearch,
	Bench: spec.Bench{Depth: 11, PerftDepth: 6, Nearest: []spec.Course{crazyhouseCourse, chessCourse}, Positions: []string{
		"***k***/**bpp**/*p2r1*/7/2b4/2RP3/*1N3*/**PP1**/***K***[N] w - - 0 5",
		"***k***/**bpn**/*1b1P1*/2P4/5p1/7/*1R3*/**1R1**/***K***[NPP] b - - 1 8",
		"***k***/**pr1**/*1p3*/4n2/2N3B/7/*2pB1*/**P1P**/***K***[Pr] w - - 0 13",
		"***k***/**bb1**/*n1p2*/2P4/2pR3/5N1/*1p2R*/**2P**/***K***[p] b - - 0 16",
		"***1***/**b2**/*b1p1k*/4Pp1/5Nn/2P1P2/*4p*/**RK1**/***1***[R] w - - 0 21",
	}},
	Board: spec.Board{Palette: "sky", Primer: heavenPrimer("a friendly piece")},
})}

var heavenB = heavenRules{lendingEnemies: everywhere, description: describeHeaven(spec.Sheet{
	Names:   spec.Names{UCI: "heaven-b", Title: "Heaven B", XBoard: "heavenb"},
	Network: spec.Network{Inputs: "heaven-b", File: "heaven-b.nnue"},
	Proof:   "heaven-b.proof",
	Odds:    odds.Model{Lead: 33, Spread: 158},
	Search:  heavenSearch,
	Bench: spec.Bench{Depth: 10, PerftDepth: 6, Nearest: []spec.Course{crazyhouseCourse, chessCourse}, Positions: []string{
		"***k***/**p1p**/*3p1*/3b3/7/3N3/*1NR1p*/**PP1**/***K***[Rb] w - - 0 5",
		"***k***/**rpp**/*5*/2b4/7/3P1N1/*2RP1*/**P2**/***K***[Pbn] b - - 1 8",
		"***k***/**1pb**/*3pP*/7/7/7/*1N2r*/**2P**/***K***[BNPrp] w - - 0 13",
		"***k***/**2p**/*p2np*/3P3/5B1/7/*1Pp2*/**1R1**/***1***[RBNk] b - - 0 16",
		"***1***/**1bp**/*5*/1P1ppP1/7/3k3/*1PR2*/**3**/***1***[RNkbn] w - - 0 21",
		"***k***/**1k1**/*4r*/7/3b3/3P3/*1NRN1*/**B2**/***1***[Ppppp] b - - 0 24",
		"***1***/**1pb**/*k1N1r*/N1k3R/7/7/*5*/**3**/***1***[PPbppp] w - - 0 29",
	}},
	Board: spec.Board{Palette: "sky", Primer: heavenPrimer("any piece, friend or enemy,")},
})}

// heavenMirrored is Heaven from the fairest start that we have found.
var heavenMirrored = func() heavenRules {
	r := heaven
	r.startFEN, r.Proof = "***k***/**ppp**/*1nrb1*/7/7/7/*1NRB1*/**PPP**/***K***[] w - - 0 1", ""
	r.Names = spec.Names{UCI: "heaven-mirrored", Title: "Heaven, mirrored", XBoard: "heavenmirrored"}
	r.Origin = spec.Origin{Base: heaven.Name(), Changes: []string{
		"Black’s pieces begin as the mirror image of White’s, which is fairer. This start is Conjure’s, and not the inventor’s.",
	}}
	return r
}()

// heavenSearch is what "conjure tune" finds in variant B.
var heavenSearch = map[string]int{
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
	"ThreatDepth": 4, "ThreatRelief": 229, "UnrefutedReward": 84, "WinsAtOnceIsExact": 1, "WorseningReduction": 48,
}

func heavenPrimer(lender string) []string {
	return []string{
		"Win by moving any piece onto the golden goalfield at the other side’s tip of the board.",
		"Pieces have no moves of their own. When " + lender + " aims at one, it may move as that piece does. The gold badges show what it has borrowed.",
		"A faded piece is stranded: nothing lends it a move, though it still lends its own.",
		"What you capture joins your hand. You may spend a turn dropping it on any empty square but a goalfield.",
		"There is no check or promotion, and kings can be captured. With no move, you pass. A position seen three times is a draw.",
	}
}
