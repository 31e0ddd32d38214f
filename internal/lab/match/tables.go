package match

import (
	"fmt"

	"conjure/movegen"
	"conjure/search/syzygy"
)

// TableRule is met when Syzygy tables know a game's result for certain. The zero value is never met.
type TableRule struct {
	Tables *syzygy.Tables
	// MaxMen, unless it is 0, leaves larger positions to the players.
	MaxMen int
	// IgnoreFiftyMoveRule counts a win as such even if that rule would come first.
	IgnoreFiftyMoveRule bool
	// PlayOutWins and PlayOutDraws leave such results to the players.
	PlayOutWins, PlayOutDraws bool
}

// String tells which tables there are, for the settings of a match.
func (r TableRule) String() string { return fmt.Sprintf("syzygy %d men", r.Tables.MaxMen()) }

// TableJudge applies a [TableRule] to one game at a time.
type TableJudge struct {
	TableRule
	prober *syzygy.Prober
}

// Verdict returns the result of perfect play in a game, or "" if the rule is not met.
func (j *TableJudge) Verdict(game *movegen.Game) Result {
	if j.Tables == nil || !syzygy.Applies(game.Rules()) {
		return ""
	}
	if j.prober == nil {
		j.prober = j.Tables.NewProber()
	}
	p, probe, sure := game.Position(), j.prober.Outcome, syzygy.Win
	if j.IgnoreFiftyMoveRule {
		probe, sure = j.prober.WDL, syzygy.CursedWin
	}
	outcome, ok := probe(p)
	switch decisive := max(outcome, -outcome) >= sure; {
	case !ok, j.MaxMen > 0 && p.Occupied().Count() > j.MaxMen, decisive && j.PlayOutWins, !decisive && j.PlayOutDraws:
		return ""
	case !decisive:
		return Draw
	case outcome < 0:
		return lossFor(p.SideToMove())
	default:
		return lossFor(p.SideToMove().Other())
	}
}
