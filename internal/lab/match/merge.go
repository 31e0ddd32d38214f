package match

import (
	"cmp"
	"slices"
	"strings"

	"conjure/internal/lab/elo"
)

// Merge sums up the games of several logs, from the side of the engine that was
// named first in their match. A game of a match counts once, however many logs
// hold it; repeats is the number left out.
func Merge(records []*Record, test *elo.SPRT) (tally *Tally, repeats int) {
	type identity struct {
		match, fen, moves string
		game              int
		result            Result
	}
	// Games end in any order, and a pair's first has the first engine as White.
	records = slices.Clone(records)
	slices.SortStableFunc(records, func(a, b *Record) int { return cmp.Compare(a.Game, b.Game) })
	tally = NewTally(test)
	seen := map[identity]bool{}
	for _, r := range records {
		id := identity{r.Match, r.FEN, strings.Join(r.Moves, " "), r.Game, r.Result}
		if r.Game > 0 && seen[id] {
			repeats++
			continue
		}
		if seen[id] = true; r.Game > 0 && r.Game%2 == 0 {
			tally.enter(r.Black)
		}
		tally.Add(r)
	}
	return tally, repeats
}
