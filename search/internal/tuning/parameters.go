// Package tuning holds the parameters of the search. Each is declared once, as a field of [Parameters], and games.go lists
// where each game differs from the defaults.
package tuning

import "conjure/eval"

const (
	// TollWin is the score of a won game in a search with tolls: see [Parameters.Toll].
	TollWin eval.Score = 2600
	// TollScale is how much lower such a search scores a win whose proof is e times as large.
	TollScale eval.Score = 100
)

// Parameters are all that the search knows of a game besides its rules and its evaluation. A field's tag gives its default,
// its minimum, its maximum, and the step by which tuning varies it. A field with a step of 0 is not tuned.
//
// Depths are in plies, reductions in hundredths of a ply, and weights in percent. History scores lie within ±16384.
type Parameters struct {
	// The first half-width of the aspiration window is AspirationWindow + score²/AspirationDivisor, since large scores swing more.
	AspirationWindow  eval.Score `tune:"16 4 200 8"`
	AspirationDivisor eval.Score `tune:"12000 1000 32000 0"`
	// Each time that the root fails high, it is searched again a ply less deep, down to AspirationReduction plies less.
	AspirationReduction int `tune:"1 0 8 1"`

	// These weigh the correction histories: by the pawns, by each side's other pieces, by what is off the board, and by the
	// last two moves.
	PawnCorrection         int `tune:"100 0 300 40"`
	NonPawnCorrection      int `tune:"100 0 300 40"`
	OffboardCorrection     int `tune:"45 0 300 40"`
	ContinuationCorrection int `tune:"80 0 300 40"`
	// An entry moves towards a search's result by CorrectionRate/256 percent of the difference for each ply of depth.
	CorrectionRate int `tune:"290 0 800 80"`
	// FiftyMoveDamping is the percentage of the static evaluation that is lost by the time that the fifty-move rule draws.
	FiftyMoveDamping int `tune:"50 0 100 0"`

	// Reverse futility pruning cuts a node off, up to ReverseFutilityDepth, if its evaluation beats beta by
	// ReverseFutilityMargin per ply. ReverseFutilityImproving is taken off that total at an improving node.
	ReverseFutilityDepth     int        `tune:"8 0 16 1"`
	ReverseFutilityMargin    eval.Score `tune:"75 20 300 20"`
	ReverseFutilityImproving eval.Score `tune:"70 0 300 30"`
	// ReverseFutilityUncertainty is the percentage of the evaluation's correction, in either direction, that is added to it.
	ReverseFutilityUncertainty eval.Score `tune:"42 0 200 25"`
	// Razoring applies when the evaluation is below alpha by RazorMargin per ply.
	RazorMargin eval.Score `tune:"280 50 2000 80"`

	// From an alpha of NoPruningAlpha, there is no razoring near the root, and no move is pruned there.
	NoPruningAlpha eval.Score `tune:"1500 0 32000 0"`
	// Below a beta of HopelessBeta, the mover must defend with real moves, so that a forced loss comes to light: it has no
	// null move, and reverse futility pruning only at the last ply.
	HopelessBeta eval.Score `tune:"-500 -32000 0 0"`

	// Null move pruning reduces by NullMoveBase, by NullMoveSlope per ply of depth, and by a ply, up to three, for each
	// NullMoveEvalDivisor by which the evaluation beats beta.
	NullMoveBase        int        `tune:"400 100 700 80"`
	NullMoveSlope       int        `tune:"30 0 60 10"`
	NullMoveEvalDivisor eval.Score `tune:"180 50 600 50"`
	// From NullMoveVerificationDepth on, a search without null moves must confirm the cutoff.
	NullMoveVerificationDepth int `tune:"14 2 100 0"`
	// A side with at most ZugzwangMoves moves has no null move.
	ZugzwangMoves int `tune:"16 0 100 0"`

	// From ProbCutDepth on, a noisy move cuts a node off if a shallow search beats beta by ProbCutMargin.
	ProbCutDepth  int        `tune:"5 3 100 0"`
	ProbCutMargin eval.Score `tune:"200 50 800 50"`

	// Internal iterative reduction (IIR) takes a ply off a PV or cut node without a TT move, from IIRDepth on.
	IIRDepth int `tune:"5 2 100 1"`

	// Late move pruning (LMP) skips quiet moves after LMPBase/10 + LMPSlope/100*depth² moves. An improving node has its own
	// two numbers.
	LMPBase           int `tune:"40 10 300 16"`
	LMPSlope          int `tune:"80 20 400 24"`
	LMPImprovingBase  int `tune:"55 10 400 20"`
	LMPImprovingSlope int `tune:"160 30 600 40"`
	// LMPThreats is how many moves past that limit are still searched if they make a threat.
	LMPThreats int `tune:"0 0 60 6"`
	// Once futility pruning has skipped a move, the limit is at most LMPAfterFutility moves more.
	LMPAfterFutility int `tune:"0 0 60 4"`

	// Futility pruning skips a quiet move that makes no threat, up to FutilityDepth, if the evaluation is below alpha by
	// FutilityBase plus FutilityMargin per ply.
	FutilityDepth  int        `tune:"8 0 16 1"`
	FutilityBase   eval.Score `tune:"110 0 500 40"`
	FutilityMargin eval.Score `tune:"90 20 400 24"`
	// The same holds for a noisy move, with its gain added and these three numbers.
	CaptureFutilityDepth  int        `tune:"6 -1 16 1"`
	CaptureFutilityBase   eval.Score `tune:"220 0 800 60"`
	CaptureFutilityMargin eval.Score `tune:"170 20 600 50"`
	// History pruning skips such a move, up to HistoryPruningDepth, if its history is below -HistoryPruningMargin per ply.
	HistoryPruningDepth  int `tune:"4 0 10 1"`
	HistoryPruningMargin int `tune:"4000 500 20000 1200"`

	// SEE pruning skips a move, up to SEEPruningDepth, if its static exchange evaluation loses more than
	// SEENoisyMargin*depth or, for a quiet move, SEEQuietMargin*depth².
	SEEPruningDepth int        `tune:"8 0 16 0"`
	SEENoisyMargin  eval.Score `tune:"95 20 300 24"`
	SEEQuietMargin  eval.Score `tune:"25 2 150 10"`

	// From SingularDepth on, the TT move gets a singular extension if all other moves are worse by SingularMargin/16 per
	// ply, and a double extension if they are worse by DoubleExtensionMargin more.
	SingularDepth         int        `tune:"6 4 100 1"`
	SingularMargin        eval.Score `tune:"24 4 160 10"`
	DoubleExtensionMargin eval.Score `tune:"20 0 200 12"`
	// A quiet TT move gets a triple extension if they are worse by TripleExtensionMargin more.
	TripleExtensionMargin eval.Score `tune:"200 0 600 40"`
	// In hindsight, a move that was reduced by HindsightReduction plies gets one back if it has raised the static evaluation,
	// and any reduced move loses one more if it has lowered that by HindsightMargin.
	HindsightReduction int        `tune:"3 1 10 1"`
	HindsightMargin    eval.Score `tune:"110 0 600 40"`
	// Up to ThreatExtensionDepth, a check or other threat that loses no material is extended.
	ThreatExtensionDepth int `tune:"0 0 100 1"`

	// A late move reduction (LMR) is LMRBase + LMRSlope*ln(depth)*ln(move number), less a ply for each LMRHistoryDivisor of
	// history.
	LMRBase           int `tune:"85 -50 250 30"`
	LMRSlope          int `tune:"42 0 100 10"`
	LMRHistoryDivisor int `tune:"12000 3000 40000 3000"`
	// These add to the reduction: for a quiet creation or drop, at a cut node, at one without a TT move, at a former PV node
	// whose TT score fails low, at a node that is not improving, for a quiet move where the TT move is noisy,
	// and where the next ply has had many cutoffs.
	LMRPlacement    int `tune:"0 -300 250 50"`
	LMRCutNode      int `tune:"140 0 350 50"`
	LMRNoTTMove     int `tune:"60 0 250 40"`
	LMRTTPVFailLow  int `tune:"80 0 250 50"`
	LMRNotImproving int `tune:"60 0 200 40"`
	LMRNoisyTTMove  int `tune:"70 0 250 50"`
	LMRCutoffCount  int `tune:"60 0 250 50"`
	// These subtract from it: for a noisy move, a killer and a threat, at a PV node, and at a node that is or has been a PV
	// node.
	LMRNoisy  int `tune:"110 0 350 50"`
	LMRKiller int `tune:"70 0 250 50"`
	LMRThreat int `tune:"90 0 450 50"`
	LMRPV     int `tune:"50 0 250 50"`
	LMRTTPV   int `tune:"70 0 250 50"`
	// A reduced move that beats the best score so far by LMRDeeperMargin is searched again a ply deeper than usual.
	LMRDeeperMargin eval.Score `tune:"55 10 400 24"`

	// A move that causes a cutoff gets a history bonus of HistoryBonusSlope per ply, up to HistoryBonusMax. The moves tried
	// before it get a malus in the same way.
	HistoryBonusSlope int `tune:"200 40 600 60"`
	HistoryBonusMax   int `tune:"1800 400 4000 400"`
	HistoryMalusSlope int `tune:"220 40 800 70"`
	HistoryMalusMax   int `tune:"1500 300 4000 400"`
	// FailLowBonus is the percentage of that bonus which a quiet move gets when the node after it unexpectedly fails low.
	FailLowBonus int `tune:"60 0 200 30"`
	// TTCutoffBonus is the percentage for a quiet move that causes a cutoff according to the TT. ResearchBonus is the
	// percentage that a reduced one wins or loses by its second search.
	TTCutoffBonus int `tune:"45 0 200 30"`
	ResearchBonus int `tune:"50 0 200 30"`
	// PawnHistoryBonus is the percentage of a quiet move's bonus or malus that goes to its pawn history.
	PawnHistoryBonus int `tune:"55 0 200 30"`
	// EvalDiffBonus is a quiet move's history bonus for each point by which it raises the static evaluation.
	EvalDiffBonus int `tune:"6 0 30 4"`
	// In move ordering, a quiet move of a piece other than a pawn gains ThreatEscapeBonus for leaving an attacked square,
	// and loses ThreatEntryMalus for entering one.
	ThreatEscapeBonus int `tune:"6000 0 30000 3000"`
	ThreatEntryMalus  int `tune:"6000 0 30000 3000"`
	// CaptureHistory weighs a noisy move's history against its material gain in move ordering.
	CaptureHistory int `tune:"100 0 300 40"`

	// Quiescence search goes on for QuiescenceDepth plies, and tries at most QuiescenceMoveLimit moves in a position. Delta
	// pruning skips a move if its material gain plus DeltaMargin does not reach alpha.
	QuiescenceDepth     int        `tune:"10 1 20 1"`
	QuiescenceMoveLimit int        `tune:"3 1 12 1"`
	DeltaMargin         eval.Score `tune:"160 0 600 50"`
	// A node that stands pat gives up StandPatBlend/128 of its lead over beta.
	StandPatBlend eval.Score `tune:"0 0 128 32"`

	// ClockMoves is how many more moves a game is assumed to last, which gives each its share of the clock. The soft and the
	// hard time limit are ClockSoft and ClockHard percent of that share.
	ClockMoves int `tune:"20 4 50 2"`
	ClockSoft  int `tune:"64 20 100 12"`
	ClockHard  int `tune:"430 100 800 100"`
	// The soft limit grows by ClockUnrest percent when the best move changes, and by ClockFall percent for each 100 points
	// that the score falls. It is weighted by ClockNodeBase, less ClockNodeSlope times the best move's share of the nodes.
	ClockUnrest    int `tune:"60 0 200 30"`
	ClockFall      int `tune:"90 0 400 60"`
	ClockNodeBase  int `tune:"160 130 260 12"`
	ClockNodeSlope int `tune:"90 0 120 12"`

	// Toll is for the solver. Above 0, the search looks for the win with the smallest proof: a won game scores [TollWin],
	// and each turn of the losing side takes off Toll*ln(1 + its number of moves).
	Toll int `tune:"0 0 100 0"`
}
