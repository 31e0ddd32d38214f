package cecp

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"time"

	"conjure/protocol/internal/wire"
	"conjure/search"
)

const (
	centisecond = 10 * time.Millisecond
	// maxTime keeps sums of times far from overflowing.
	maxTime = 365 * 24 * time.Hour
)

// clock is the time control with the engine's clock. It counts moves as
// XBoard does: each of the engine's plies is one.
type clock struct {
	movesPerPeriod  int // zero if one period lasts the whole game
	base, increment time.Duration
	moveTime        time.Duration // if not zero, it replaces the fields above
	firstPly        int           // the ply at which the first period began
	remaining       time.Duration
	nodeRate        uint64 // if not zero, time is measured in nodes, at this many a second
}

// defaultClock is XBoard's own default, 40 moves in 5 minutes.
func defaultClock() clock { return clock{movesPerPeriod: 40, base: 5 * time.Minute} }

func (c *clock) restart(ply int) { c.firstPly, c.remaining = ply, c.base }

// movesToGo returns the moves left in the period at a ply, or zero.
func (c *clock) movesToGo(ply int) int {
	if c.movesPerPeriod == 0 {
		return 0
	}
	return c.movesPerPeriod - max(ply-c.firstPly, 0)/2%c.movesPerPeriod
}

// punch adds the time that the engine earns by making a ply. The GUI sends its own reading of the clock only with the
// opponent's reply, which is too late for pondering.
func (c *clock) punch(ply int) {
	c.remaining += c.increment
	if c.movesToGo(ply) == 1 {
		c.remaining += c.base
	}
	c.remaining = min(c.remaining, maxTime)
}

// limits returns the time limits for a move at a ply. XBoard flags an engine
// that exceeds a fixed time per move, so the overhead comes off that too.
func (c *clock) limits(ply int, overhead time.Duration) search.Limits {
	if c.moveTime != 0 {
		return search.Limits{MoveTime: max(c.moveTime-overhead, time.Millisecond), NodeRate: c.nodeRate}
	}
	return search.Limits{Clock: &search.Clock{Remaining: c.remaining, Increment: c.increment, MovesToGo: c.movesToGo(ply)}, NodeRate: c.nodeRate}
}

// charge takes a search off the clock.
func (c *clock) charge(elapsed time.Duration, nodes uint64) {
	if c.nodeRate > 0 {
		elapsed = time.Duration(min(float64(nodes)/float64(c.nodeRate), maxTime.Seconds()) * float64(time.Second))
	}
	c.remaining -= elapsed
}

func (c *clock) setNodeRate(text string) error {
	rate, err := parseCount(text)
	if err == nil {
		c.nodeRate = uint64(rate)
	}
	return err
}

var errLevel = errors.New("expected moves, minutes or minutes:seconds, and seconds of increment")

// setLevel reads the arguments of level, such as "40 0:30 0", at a ply.
func (c *clock) setLevel(text string, ply int) error {
	movesText, text := wire.CutWord(text)
	baseText, incrementText := wire.CutWord(text)
	// The protocol reserves whatever follows the base time for later versions.
	if end := strings.IndexFunc(baseText, func(c rune) bool { return !strings.ContainsRune("0123456789:.", c) }); end >= 0 {
		baseText = baseText[:end]
	}
	minutesText, secondsText, hasSeconds := strings.Cut(baseText, ":")
	if !hasSeconds {
		secondsText = "0"
	}
	moves, movesErr := parseCount(movesText)
	minutes, minutesErr := parseTime(minutesText, time.Minute)
	seconds, secondsErr := parseTime(secondsText, time.Second)
	increment, incrementErr := parseTime(incrementText, time.Second)
	if errors.Join(movesErr, minutesErr, secondsErr, incrementErr) != nil || increment < 0 {
		return errLevel
	}
	*c = clock{movesPerPeriod: moves, base: minutes + seconds, increment: increment, nodeRate: c.nodeRate}
	c.restart(ply)
	return nil
}

func (c *clock) setMoveTime(seconds string) error {
	moveTime, err := parseTime(seconds, time.Second)
	if err == nil {
		c.moveTime = max(moveTime, time.Millisecond)
	}
	return err
}

func (c *clock) setRemaining(centiseconds string) error {
	remaining, err := parseTime(centiseconds, centisecond)
	if err == nil {
		c.remaining = remaining
	}
	return err
}

// parseTime reads a number of units, which may have a sign and a fraction.
func parseTime(text string, unit time.Duration) (time.Duration, error) {
	units, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(units) {
		return 0, errors.New("expected a number")
	}
	return time.Duration(max(min(units*float64(unit), float64(maxTime)), -float64(maxTime))), nil
}

func parseCount(text string) (int, error) {
	count, err := strconv.Atoi(text)
	if err != nil || count < 0 {
		return 0, errors.New("expected a whole number, 0 or more")
	}
	return count, nil
}
