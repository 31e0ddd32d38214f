package match

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"conjure/board"
	"conjure/internal/base/phrase"
	"conjure/internal/lab/uciclient"
)

// Adjudications are the ways to end a game before the rules do.
type Adjudications struct {
	MaxPlies int
	// Resign ends a game that both engines see as won by the same side.
	Resign ScoreRule
	// LoserResigns makes Resign heed only the loser's scores.
	LoserResigns bool
	// Draw ends a game that both engines see as level.
	Draw ScoreRule
}

// ScoreRule applies when both engines' scores have kept to one side of a
// threshold for some moves each. The zero value never applies.
type ScoreRule struct {
	Centipawns, Moves int
	FromMove          int // scores before this move number do not count
}

// UnmarshalText reads "CENTIPAWNS,MOVES" or "CENTIPAWNS,MOVES,FROM".
func (s *ScoreRule) UnmarshalText(text []byte) error {
	var numbers []int
	fields := strings.Split(string(text), ",")
	for _, field := range fields {
		if n, err := strconv.ParseUint(strings.TrimSpace(field), 10, 20); err == nil {
			numbers = append(numbers, int(n))
		}
	}
	if len(numbers) != len(fields) || len(numbers) < 2 || len(numbers) > 3 || numbers[1] == 0 {
		return fmt.Errorf("%s is not a rule; write CENTIPAWNS,MOVES or CENTIPAWNS,MOVES,FROM, such as 10,8,40", phrase.Quote(string(text)))
	}
	*s = ScoreRule{numbers[0], numbers[1], append(numbers, 0)[2]}
	return nil
}

// String returns the rule as UnmarshalText reads it.
func (s ScoreRule) String() string { return fmt.Sprintf("%d,%d,%d", s.Centipawns, s.Moves, s.FromMove) }

// extend returns a run of plies after one more, whose score fits the rule or not.
func (s ScoreRule) extend(run, moveNumber int, fits bool) int {
	if fits && moveNumber >= s.FromMove {
		return run + 1
	}
	return 0
}

func (s ScoreRule) metBy(run int) bool { return s.Moves > 0 && run >= 2*s.Moves }

// judge follows the scores of one game.
type judge struct {
	Adjudications
	level  int    // plies in a row
	losing [2]int // plies in a row, by colour
}

func (j *judge) hear(mover board.Color, moveNumber int, score uciclient.Score) {
	known, value := score.Unit != uciclient.NoScore, score.Value
	if score.Unit == uciclient.MateIn {
		if value = math.MaxInt32; score.Value <= 0 {
			value = -value
		}
	}
	threshold := max(j.Resign.Centipawns, 1)
	j.level = j.Draw.extend(j.level, moveNumber, known && max(value, -value) <= j.Draw.Centipawns)
	j.losing[mover] = j.Resign.extend(j.losing[mover], moveNumber, known && value <= -threshold)
	if !j.LoserResigns {
		j.losing[mover.Other()] = j.Resign.extend(j.losing[mover.Other()], moveNumber, known && value >= threshold)
	} else if j.losing[mover] > 0 {
		j.losing[mover]++ // for the winner's ply, which is not asked
	}
}

// verdict returns how a game of that length ends, or "" if it goes on.
func (j *judge) verdict(plies int) (Result, Reason) {
	switch {
	case j.Resign.metBy(j.losing[board.White]):
		return BlackWins, Adjudication
	case j.Resign.metBy(j.losing[board.Black]):
		return WhiteWins, Adjudication
	case j.Draw.metBy(j.level):
		return Draw, Adjudication
	case plies >= j.MaxPlies:
		return Draw, MoveLimit
	default:
		return "", ""
	}
}
