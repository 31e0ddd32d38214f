package search

import (
	"math/rand/v2"

	"conjure/eval"
)

// MaxWeakness is the [Settings] weakness of an opponent for a beginner.
const MaxWeakness = 20

// weaken makes a search err as people do: it looks less far ahead, misjudges
// each move a little, and at the weakest levels overlooks most moves
// altogether, the saving one too. It keeps at least keep moves.
func weaken(weakness int, moves []rootMove, keep, depth int) (seen []rootMove, shallower int) {
	const (
		firstBlindness = 8 // the weakness from which moves are overlooked
		blindnessStep  = 6 // percent
	)
	level := MaxWeakness - weakness
	misjudgement := 8 + weakness*weakness
	rand.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	for i, m := range moves {
		if i < keep || rand.IntN(100) >= (weakness-firstBlindness)*blindnessStep {
			m.handicap += eval.Score(rand.IntN(misjudgement))
			seen = append(seen, m)
		}
	}
	return seen, min(depth, 1+level/4+level*level/64)
}
