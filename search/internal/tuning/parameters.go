// Package tuning holds the parameters of the search. Each is declared once, as a
// field of [Parameters]; a game's description in package movegen lists the values
// that differ from the defaults.
package tuning

import "conjure/eval"

const (
	// Won is the score of a won game in a search with tolls.
	Won eval.Score = 2600
	// Fold is what such a search takes off for a proof that is e times as large.
	Fold eval.Score = 100
)

// Parameters are all that the search knows of a game besides its rules and its
// evaluation. A field's tag is its default, its least and greatest value, and the
// step by which tuning varies it. One with a step of 0 is not tuned.
//
// Depths are in plies, reductions in hundredths of a ply, and weights in percent.
type Parameters struct {
	// AspirationWindow is the first half-width of the window round the last score.
	AspirationWindow eval.Score `tune:"16 4 200 8"`

	// The static evaluation is corrected by how searches have differed from it in
	// positions with the same pawns, with the same other pieces of either side, and
	// after the same two moves.
	PawnCorrection  int `tune:"100 0 300 40"`
	PieceCorrection int `tune:"100 0 300 40"`
	LineCorrection  int `tune:"80 0 300 40"`
	// Fade is the share of the evaluation that is gone when the fifty-move rule draws.
	Fade int `tune:"50 0 100 0"`

	// A node is cut off, up to StandPatDepth, when its evaluation beats beta by
	// StandPatMargin for each ply, less StandPatImproving if it is improving.
	StandPatDepth     int        `tune:"8 0 16 1"`
	StandPatMargin    eval.Score `tune:"75 20 300 20"`
	StandPatImproving eval.Score `tune:"70 0 300 30"`
	// RazorMargin for each ply is how far below alpha a node must be for its noisy moves to decide.
	RazorMargin eval.Score `tune:"280 50 2000 80"`

	// Rout is a lead so large that what remains to be found is the win itself. Any
	// quiet move may be that, whatever the evaluation says, so none is skipped.
	Rout eval.Score `tune:"1500 0 32000 0"`

	// A null move is reduced by NullMoveBase, by NullMoveSlope for each ply, and by
	// a ply for each NullMoveSurplus by which the evaluation beats beta.
	NullMoveBase    int        `tune:"400 100 700 80"`
	NullMoveSlope   int        `tune:"30 0 60 10"`
	NullMoveSurplus eval.Score `tune:"180 50 600 50"`

	// From ProbCutDepth on, a noisy move cuts off if a shallow search beats beta by ProbCutMargin.
	ProbCutDepth  int        `tune:"5 3 100 0"`
	ProbCutMargin eval.Score `tune:"200 50 800 50"`

	// From UnhintedDepth on, a node for which the table has no move loses a ply.
	UnhintedDepth int `tune:"5 2 100 1"`

	// Quiet moves end after LateMoves tenths of a move, and LateMovesSlope hundredths
	// for the square of the depth. An improving node has its own two numbers.
	LateMoves               int `tune:"40 10 300 16"`
	LateMovesSlope          int `tune:"80 20 400 24"`
	LateMovesImproving      int `tune:"55 10 400 20"`
	LateMovesImprovingSlope int `tune:"160 30 600 40"`
	// LateThreats is how many moves after those are still tried if they make a threat.
	LateThreats int `tune:"0 0 60 6"`

	// A quiet move that makes no threat is skipped, up to FutilityDepth, when the evaluation
	// is below alpha by FutilityBase and FutilityMargin for each ply; and up to
	// DisgraceDepth, when its merit is below -DisgraceMerit for each ply.
	FutilityDepth  int        `tune:"8 0 16 1"`
	FutilityBase   eval.Score `tune:"110 0 500 40"`
	FutilityMargin eval.Score `tune:"90 20 400 24"`
	DisgraceDepth  int        `tune:"4 0 10 1"`
	DisgraceMerit  int        `tune:"4000 500 20000 1200"`

	// Up to ExchangeDepth, a move is skipped if the exchange on its square loses more than
	// NoisyLoss for each ply or, if it is quiet, QuietLoss for the square of the plies.
	ExchangeDepth int        `tune:"8 0 16 0"`
	NoisyLoss     eval.Score `tune:"95 20 300 24"`
	QuietLoss     eval.Score `tune:"25 2 150 10"`

	// From SingularDepth on, the table's move is extended if all others are worse by SingularMargin
	// sixteenths for each ply, and again if by DoubleMargin more.
	SingularDepth  int        `tune:"6 4 100 1"`
	SingularMargin eval.Score `tune:"24 4 160 10"`
	DoubleMargin   eval.Score `tune:"20 0 200 12"`
	// Up to ThreatDepth, a threat that loses no material is extended.
	ThreatDepth int `tune:"0 0 100 1"`

	// A late move is reduced by ReductionBase + ReductionSlope*ln(depth)*ln(its number),
	// and by a ply less for each MeritPerPly.
	ReductionBase  int `tune:"85 -50 250 30"`
	ReductionSlope int `tune:"42 0 100 10"`
	MeritPerPly    int `tune:"12000 3000 40000 3000"`
	// These are added for a quiet creation or drop; at a node that should cut off; at one that is
	// not improving; where the table's move is noisy; and where the children often cut off.
	PlacementReduction int `tune:"0 -300 250 50"`
	CutNodeReduction   int `tune:"140 0 350 50"`
	WorseningReduction int `tune:"60 0 200 40"`
	NoisyHintReduction int `tune:"70 0 250 50"`
	RefutedReduction   int `tune:"60 0 250 50"`
	// These are taken off for a noisy move, a killer and a threat; in an open window; and
	// at a node that has ever had one.
	NoisyRelief     int `tune:"110 0 350 50"`
	KillerRelief    int `tune:"70 0 250 50"`
	ThreatRelief    int `tune:"90 0 450 50"`
	OpenRelief      int `tune:"50 0 250 50"`
	ProminentRelief int `tune:"70 0 250 50"`
	// A reduced move that beats the best so far by DeeperMargin is searched again a ply deeper than usual.
	DeeperMargin eval.Score `tune:"55 10 400 24"`

	// A move that cuts off gains RewardSlope of merit for each ply, up to MostReward.
	// Those tried before it lose likewise.
	RewardSlope int `tune:"200 40 600 60"`
	MostReward  int `tune:"1800 400 4000 400"`
	BlameSlope  int `tune:"220 40 800 70"`
	MostBlame   int `tune:"1500 300 4000 400"`
	// UnrefutedReward weighs the reward of a quiet move that nothing answers.
	UnrefutedReward int `tune:"60 0 200 30"`
	// SwingMerit is what a quiet move gains for each point by which it raises the evaluation.
	SwingMerit int `tune:"6 0 30 4"`
	// A quiet move of a piece is tried as if it had EscapeMerit more for leaving an attacked
	// square, and ExposureMerit less for entering one.
	EscapeMerit   int `tune:"6000 0 30000 3000"`
	ExposureMerit int `tune:"6000 0 30000 3000"`
	// CaptureHistory weighs a noisy move's merit against its gain.
	CaptureHistory int `tune:"100 0 300 40"`

	// Past the horizon, noisy moves go on for QuiescenceDepth plies, and at most
	// QuiescenceWidth are tried in a position. One is skipped if its gain and
	// DeltaMargin do not reach alpha.
	QuiescenceDepth int        `tune:"10 1 20 1"`
	QuiescenceWidth int        `tune:"3 1 12 1"`
	DeltaMargin     eval.Score `tune:"160 0 600 50"`

	// ClockMoves is how many more moves a game is assumed to last. A move's time is weighted by
	// ClockScatter, less ClockFocus times the best move's share of the nodes.
	ClockMoves   int `tune:"20 4 50 2"`
	ClockScatter int `tune:"160 130 260 12"`
	ClockFocus   int `tune:"90 0 120 12"`

	// Toll is the solver's. Above 0, the search counts it against a win for each unit in the
	// logarithm of the loser's moves, at each of its turns, and scores a won game as [Won].
	Toll int `tune:"0 0 100 0"`
}
