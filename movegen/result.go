package movegen

import (
	"conjure/board"
	"conjure/movegen/internal/rulebook"
)

// Reason is the rule by which a game ends. Its value is the word that the
// protocol and the game logs use.
type Reason = rulebook.Reason

// The reasons. Where several apply, the first of them counts. In a derived game
// a [Stalemate] may be a loss, and [Repetition] and [FiftyMove] may have other counts.
const (
	Checkmate    = rulebook.Checkmate    // "checkmate"
	NoKingSquare = rulebook.NoKingSquare // "no-king-square"
	Forfeit      = rulebook.Forfeit      // "forfeit"
	Goal         = rulebook.Goal         // "goal"
	KingCapture  = rulebook.KingCapture  // "king-capture", only in a derived game
	Stalemate    = rulebook.Stalemate    // "stalemate"
	Repetition   = rulebook.Repetition   // "repetition"
	FiftyMove    = rulebook.FiftyMove    // "fifty-move"
	Material     = rulebook.Material     // "material"
)

// Result is how a game stands. The zero value is a game that goes on.
type Result struct {
	reason   Reason
	decisive bool
	winner   board.Color
}

// Over reports whether the game has ended.
func (r Result) Over() bool { return r.reason != "" }

// Reason returns why the game has ended, or "" if it has not.
func (r Result) Reason() Reason { return r.reason }

// Winner returns the side that has won, if one has.
func (r Result) Winner() (winner board.Color, decisive bool) { return r.winner, r.decisive }

// Score returns "1-0", "0-1", "1/2-1/2" or "*".
func (r Result) Score() string {
	switch {
	case !r.Over():
		return "*"
	case !r.decisive:
		return "1/2-1/2"
	case r.winner == board.White:
		return "1-0"
	default:
		return "0-1"
	}
}

// String returns "*", or the score with the reason, such as "1-0 (checkmate)".
func (r Result) String() string {
	if !r.Over() {
		return r.Score()
	}
	return r.Score() + " (" + string(r.reason) + ")"
}
