package uci

import (
	"cmp"
	"fmt"
	"math"

	"conjure/board"
	"conjure/eval"
	"conjure/internal/base/odds"
	"conjure/internal/base/spec"
	"conjure/movegen"
	"conjure/search"
)

// wdlModels holds what "conjure rate --odds" fits to the engine's games against itself.
var wdlModels = map[string]odds.Model{
	"chess":           {Lead: 139, Spread: 119},
	"creation":        {Lead: 227, Spread: 113},
	"chessfree60":     {Lead: 204, Spread: 68},
	"chessfree60-6x6": {Lead: 237, Spread: 126},
	"heaven":          {Lead: 37, Spread: 140},
	"heaven-b":        {Lead: 52, Spread: 141},
}

// formatWDL returns the mover's chances of a win, a draw and a loss in thousandths, which add up to 1000. They come from the
// game's model, but a result that the rules, or perfect knowledge of an ending, rule out gets 0.
func formatWDL(game *movegen.Game, info search.Info) string {
	rules, p := game.Rules(), game.Position()
	exact, isExact := eval.Exact(rules, p)
	drawn := isDrawn(game) || isExact && exact == 0 || info.FromTables && !info.Score.IsDecisive() ||
		info.Bound == search.Exact && endsInDraw(game, info.PV)
	thousandths := func(winner board.Color, chance float64) int {
		if drawn || !info.Score.IsDecisive() && !movegen.CanWin(rules, p, winner) {
			return 0
		}
		return int(math.Round(1000 * chance))
	}
	chances := cmp.Or(spec.Entry(wdlModels, rules), wdlModels["chess"]).Chances(int(info.Score))
	wins := thousandths(p.SideToMove(), chances[0])
	losses := min(thousandths(p.SideToMove().Other(), chances[2]), 1000-wins)
	return fmt.Sprintf(" wdl %d %d %d", wins, 1000-wins-losses, losses)
}

func isDrawn(game *movegen.Game) bool {
	result := game.Result()
	_, decisive := result.Winner()
	return result.Over() && !decisive
}

// endsInDraw reports whether a legal line draws the game by a rule. It leaves the game as it was.
func endsInDraw(game *movegen.Game, line []board.Move) bool {
	if len(line) == 0 || game.Play(line[0]) != nil {
		return isDrawn(game)
	}
	defer game.Undo()
	return endsInDraw(game, line[1:])
}
