// Package tuning holds the named parameters of the search and their defaults.
// A game's description in package movegen lists those that differ.
package tuning

import (
	"reflect"

	"conjure/eval"
	"conjure/internal/base/spec"
)

// Parameters are all that the search knows of a game besides its rules and
// its evaluation. Depths are in plies.
type Parameters struct {
	// AspirationWindow is the first half-width of the window round the last score.
	AspirationWindow eval.Score

	// A node is cut off, up to StandPatDepth, when its evaluation beats beta by
	// StandPatMargin for each ply of depth.
	StandPatDepth  int
	StandPatMargin eval.Score

	// A null move is searched NullMoveReduction plies less deep, and one more
	// for every NullMoveDivisor of depth. Zero turns null moves off.
	NullMoveReduction, NullMoveDivisor int

	// Quiet moves are skipped, up to FutilityDepth, when the evaluation is below
	// alpha by FutilityBase and FutilityMargin for each ply of depth.
	FutilityDepth                int
	FutilityBase, FutilityMargin eval.Score

	// A late move is reduced by ReductionBase + ReductionSlope*ln(depth)*ln(its
	// number), in hundredths of a ply, and a ply less for each HistoryPerPly.
	ReductionBase, ReductionSlope, HistoryPerPly int

	// PlacementReduction is added for a quiet creation or drop.
	PlacementReduction int

	// ContinuationPlies is how many of the preceding moves, 0 to 2, have a history
	// of the moves that answer them well.
	ContinuationPlies int
	// DangerHistory keeps a history of quiet moves by whether they leave or enter
	// a square that the opponent attacks.
	DangerHistory bool

	// Past the horizon, noisy moves go on for QuiescenceDepth plies, and at most
	// QuiescenceWidth are tried in a position. One is skipped if its gain and
	// DeltaMargin do not reach alpha.
	QuiescenceDepth, QuiescenceWidth int
	DeltaMargin                      eval.Score

	// MovesLeft is how many more moves a game is assumed to last, for the clock.
	MovesLeft int

	// WinsAtOnceIsExact says that the rules flag every position with a winning move.
	WinsAtOnceIsExact bool
}

// defaults returns what the games share. A technique that is off here is on
// only in the games where it has won a match.
func defaults() Parameters {
	return Parameters{
		AspirationWindow: 18,
		StandPatDepth:    7, StandPatMargin: 80,
		NullMoveReduction: 3, NullMoveDivisor: 4,
		FutilityDepth: 6, FutilityBase: 90, FutilityMargin: 90,
		ReductionBase: 75, ReductionSlope: 42, HistoryPerPly: 8192,
		QuiescenceDepth: 10, QuiescenceWidth: 99, DeltaMargin: 160,
		MovesLeft: 22,
	}
}

// For returns a game's parameters: the defaults, and what its sheet changes.
func For(game spec.Game) Parameters {
	p := defaults()
	for name, value := range spec.Of(game).Search {
		p.Set(name, value)
	}
	return p
}

// Set changes the parameter with a field's name; true is 1. The names come from
// the program, so a wrong one is a fault of the build, and panics.
func (p *Parameters) Set(name string, value int) {
	switch field := reflect.ValueOf(p).Elem().FieldByName(name); {
	case !field.IsValid():
		panic("there is no search parameter " + name)
	case field.CanInt():
		field.SetInt(int64(value))
	default:
		field.SetBool(value != 0)
	}
}
