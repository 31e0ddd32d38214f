package engine

import (
	"math/rand/v2"
	"strconv"
	"strings"

	"conjure/eval"
	"conjure/search"
)

const (
	skillOption    = "Skill Level"
	limitOption    = "UCI_LimitStrength"
	eloOption      = "UCI_Elo"
	analysisOption = "UCI_AnalyseMode"
	opponentOption = "UCI_Opponent"
	contemptOption = "Contempt"
)

// levelRatings holds the Elo of some skill levels in chess, as docs/strength.md measures it.
var levelRatings = [...]struct{ level, elo int }{
	{0, 660}, {2, 830}, {4, 980}, {6, 1100}, {8, 1420}, {10, 1670}, {12, 1990}, {14, 2130}, {16, 2260}, {19, 2380},
}

func (e *Engine) isOn(option string) bool { return e.values[option] == "true" }

func (e *Engine) limitsStrength() bool { return e.isOn(limitOption) && !e.isOn(analysisOption) }

// weakness returns how many skill levels below full strength the next search plays.
func (e *Engine) weakness() int {
	if !e.limitsStrength() {
		return search.MaxWeakness - e.number(skillOption)
	}
	return search.MaxWeakness - randomLevel(e.number(eloOption))
}

// randomLevel picks one of the two levels that a rating lies between. The nearer one is the more likely.
func randomLevel(elo int) int {
	i := 1
	for elo > levelRatings[i].elo {
		i++
	}
	below, above := levelRatings[i-1], levelRatings[i]
	if rand.IntN(above.elo-below.elo) < elo-below.elo {
		return above.level
	}
	return below.level
}

// contempt returns the option Contempt as it applies now. It is zero in analysis, and at most zero against an
// opponent who is rated above UCI_Elo. At full strength the engine has no rating to compare with the opponent's.
func (e *Engine) contempt() eval.Score {
	contempt := eval.Score(e.number(contemptOption))
	if e.isOn(analysisOption) {
		return 0
	}
	if words := strings.Fields(e.values[opponentOption]); len(words) > 1 && e.limitsStrength() { // the title, then the rating or none
		if theirs, err := strconv.Atoi(words[1]); err == nil && theirs > e.number(eloOption) {
			return min(contempt, 0)
		}
	}
	return contempt
}
