package match

import (
	"cmp"
	"slices"
	"strconv"

	"conjure/internal/lab/elo"
)

// Merge sums up the games of several logs, from the side of the engine that was named first in their match. A game counts once however many logs
// hold it, and copies is the number left out. A game recorded by another program is a copy if its tags, moves and comments are all the same.
func Merge(records []*Record, test *elo.SPRT) (tally *Tally, copies int) {
	// Logs list games as they ended. Sorting finds the first engine, which is White in the first game of each pair.
	records = slices.Clone(records)
	slices.SortStableFunc(records, func(a, b *Record) int { return cmp.Compare(a.Game, b.Game) })
	tally = newTally(test)
	seen := map[digest]bool{}
	for _, r := range records {
		id := r.source
		if r.Game > 0 {
			id = digestOf(r.Match, strconv.Itoa(r.Game), r.White, r.Black, r.FEN, r.Moves, r.Result)
		}
		if seen[id] && id != (digest{}) {
			copies++
			continue
		}
		if seen[id] = true; r.Game > 0 && r.Game%2 == 0 {
			tally.register(r.Black)
		}
		tally.Add(r)
	}
	return tally, copies
}
