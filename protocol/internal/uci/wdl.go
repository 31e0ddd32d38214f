package uci

import (
	"fmt"
	"math"

	"conjure/board"
	"conjure/internal/base/spec"
	"conjure/movegen"
	"conjure/search"
)

// formatWDL gives the mover's chances in thousandths, which add up to 1000. They come from the
// game's odds, except for a result that the rules exclude.
func formatWDL(game *movegen.Game, info search.Info) string {
	rules, p := game.Rules(), game.Position()
	drawn := isDrawn(game) || info.Bound == search.Exact && endsInDraw(game, info.PV)
	thousandths := func(winner board.Color, chance float64) int {
		if drawn || !info.Score.IsDecisive() && !movegen.CanWin(rules, p, winner) {
			return 0
		}
		return int(math.Round(1000 * chance))
	}
	chances := spec.Of(rules).Odds.Chances(int(info.Score))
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
