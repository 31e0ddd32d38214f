package match

import (
	"math"
	"strconv"
	"strings"

	"conjure/board"
	"conjure/internal/base/odds"
)

// Odds counts, for each score in the games' comments, how often the mover went on to win, draw and lose. Mate scores are left out.
func Odds(records []*Record) odds.Sample {
	sample := odds.Sample{}
	for _, r := range records {
		first := board.White
		if strings.Contains(r.FEN, " b ") {
			first = board.Black
		}
		for ply, comment := range r.Comments {
			text, _, scored := strings.Cut(comment, "/")
			if pawns, err := strconv.ParseFloat(text, 64); scored && err == nil && math.Abs(pawns) < 1000 {
				score := int(math.Round(100 * pawns))
				counts := sample[score]
				counts[2-r.Result.halfPoints(first^board.Color(ply&1))]++
				sample[score] = counts
			}
		}
	}
	return sample
}
