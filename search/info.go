package search

import (
	"time"

	"conjure/board"
	"conjure/eval"
)

// Bound tells how a reported score relates to the true one at that depth.
type Bound uint8

// The bounds.
const (
	Exact Bound = iota
	LowerBound
	UpperBound
)

// Info is a report on one line of play.
type Info struct {
	// Depth is the nominal depth in plies, and SelDepth the greatest reached.
	Depth, SelDepth int
	// Line is the rank of this line among the best, from 1.
	Line int
	// Score is from the mover's side.
	Score eval.Score
	Bound Bound
	// Nodes counts the positions entered by all threads, and Time is how long that took.
	Nodes uint64
	Time  time.Duration
	// HashFull is how full the transposition table is, in thousandths.
	HashFull int
	// TableHits counts the positions that were found in endgame tables, and FromTables says that Score is their verdict on the line's first move.
	TableHits  uint64
	FromTables bool
	// PV is the expected play. It is legal, stops where the game ends, and runs
	// to the end of a mate. The receiver may keep it.
	PV []board.Move
}

// NPS returns the speed in nodes a second.
func (i Info) NPS() uint64 {
	return uint64(float64(i.Nodes) / max(i.Time, time.Microsecond).Seconds())
}

// Result is the outcome of a search.
type Result struct {
	// Best is the move to play, or [board.NoMove] if there is no legal one.
	// Ponder is the expected reply, or [board.NoMove].
	Best, Ponder board.Move
	// Info is the last report on the best line.
	Info
}
