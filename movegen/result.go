package movegen

import "conjure/board"

// Reason is the rule by which a game ends. Its value is the word that the
// protocol and the game logs use.
type Reason string

// The reasons. Where several apply, the first of them counts. In a derived game
// a [Stalemate] may be a loss, and [Repetition] and [FiftyMove] may have other counts.
const (
	Checkmate    Reason = "checkmate"
	NoKingSquare Reason = "no-king-square"
	Forfeit      Reason = "forfeit"
	Goal         Reason = "goal"
	KingCapture  Reason = "king-capture" // only in a derived game
	Stalemate    Reason = "stalemate"
	Repetition   Reason = "repetition"
	FiftyMove    Reason = "fifty-move"
	Material     Reason = "material"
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

// judge returns the result in p, which has occurred the given number of times.
func judge(r Rules, p *board.Position, occurrences int) Result {
	status, stuck, opponent := r.Assess(p), r.Count(p) == 0, p.SideToMove().Other()
	switch {
	case status.Has(Lost):
		return Result{r.lossReason(p), true, opponent}
	case stuck && status.Has(InCheck):
		return Result{Checkmate, true, opponent}
	case stuck:
		return Result{reason: Stalemate}
	case occurrences >= r.described().Draws.Occurrences && !status.Has(NoDraw):
		return Result{reason: Repetition}
	case status.Has(Drawn) && r.described().isOutOfMoves(p):
		return Result{reason: FiftyMove}
	case status.Has(Drawn):
		return Result{reason: Material}
	default:
		return Result{}
	}
}
