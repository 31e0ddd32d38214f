package match

import (
	"regexp"
	"strings"
	"sync"
)

// renamedParameters maps the names that search parameters had in release ea3221a to their present ones. It serves only
// to read stored files. An old name must never be given to another parameter.
var renamedParameters = map[string]string{
	"PieceCorrection": "NonPawnCorrection", "LineCorrection": "ContinuationCorrection", "Fade": "FiftyMoveDamping",
	"StandPatDepth": "ReverseFutilityDepth", "StandPatMargin": "ReverseFutilityMargin",
	"StandPatImproving": "ReverseFutilityImproving", "Rout": "NoPruningAlpha", "NullMoveSurplus": "NullMoveEvalDivisor",
	"UnhintedDepth": "IIRDepth", "LateMoves": "LMPBase", "LateMovesSlope": "LMPSlope",
	"LateMovesImproving": "LMPImprovingBase", "LateMovesImprovingSlope": "LMPImprovingSlope", "LateThreats": "LMPThreats",
	"DisgraceDepth": "HistoryPruningDepth", "DisgraceMerit": "HistoryPruningMargin", "ExchangeDepth": "SEEPruningDepth",
	"NoisyLoss": "SEENoisyMargin", "QuietLoss": "SEEQuietMargin", "DoubleMargin": "DoubleExtensionMargin",
	"ThreatDepth": "ThreatExtensionDepth", "ReductionBase": "LMRBase", "ReductionSlope": "LMRSlope",
	"MeritPerPly": "LMRHistoryDivisor", "PlacementReduction": "LMRPlacement", "CutNodeReduction": "LMRCutNode",
	"WorseningReduction": "LMRNotImproving", "NoisyHintReduction": "LMRNoisyTTMove", "RefutedReduction": "LMRCutoffCount",
	"NoisyRelief": "LMRNoisy", "KillerRelief": "LMRKiller", "ThreatRelief": "LMRThreat", "OpenRelief": "LMRPV",
	"ProminentRelief": "LMRTTPV", "DeeperMargin": "LMRDeeperMargin", "RewardSlope": "HistoryBonusSlope",
	"MostReward": "HistoryBonusMax", "BlameSlope": "HistoryMalusSlope", "MostBlame": "HistoryMalusMax",
	"UnrefutedReward": "FailLowBonus", "SwingMerit": "EvalDiffBonus", "EscapeMerit": "ThreatEscapeBonus",
	"ExposureMerit": "ThreatEntryMalus", "QuiescenceWidth": "QuiescenceMoveLimit", "ClockScatter": "ClockNodeBase",
	"ClockFocus": "ClockNodeSlope",
}

// settingName is compiled once, since a resumed match reads the settings of every game.
var settingName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\w+(=| from )`) })

// WithPresentNames returns the stored settings of a match or a tuning run with each search parameter under its present name.
func WithPresentNames(settings string) string {
	return settingName().ReplaceAllStringFunc(settings, func(found string) string {
		end := strings.IndexAny(found, "= ")
		for old, present := range renamedParameters {
			if strings.EqualFold(old, found[:end]) {
				return present + found[end:]
			}
		}
		return found
	})
}
