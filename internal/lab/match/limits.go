package match

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"conjure/board"
	"conjure/internal/base/phrase"
	"conjure/internal/lab/uciclient"
)

// maxDuration keeps sums of times far from overflow.
const maxDuration = 1000 * time.Hour

// ParseDuration reads a time such as "250ms" or "1.5s", or a bare number of units.
func ParseDuration(text string, unit time.Duration) (time.Duration, error) {
	d, err := time.ParseDuration(text)
	if n, numberErr := strconv.ParseFloat(text, 64); numberErr == nil && n >= 0 && n <= float64(maxDuration/unit) {
		d, err = time.Duration(n*float64(unit)+0.5), nil
	}
	if err != nil || d < 0 || d > maxDuration {
		return 0, fmt.Errorf("%s is not a time from 0 to %.0fh, such as 250ms or 2s", phrase.Quote(text), maxDuration.Hours())
	}
	return d, nil
}

// TimeControl is a clock's setting. The zero value is no clock.
type TimeControl struct {
	Moves           int // in each period; 0 for one period
	Base, Increment time.Duration
}

var timeControlText = regexp.MustCompile(`^(?:([1-9]\d{0,3})/)?(?:(\d{1,4}):)?([^+:/]+)(?:\+([^+:/]+))?$`)

// UnmarshalText reads [MOVES/][MINUTES:]SECONDS[+INCREMENT].
func (tc *TimeControl) UnmarshalText(text []byte) error {
	invalid := fmt.Errorf("%s is not a time control; write seconds as in 60, 10+0.1, 40/60 or 1:30+1", phrase.Quote(string(text)))
	parts := timeControlText.FindStringSubmatch(strings.ReplaceAll(string(text), " ", ""))
	if parts == nil {
		return invalid
	}
	moves, _ := strconv.Atoi(parts[1]) // absent is 0
	minutes, _ := strconv.Atoi(parts[2])
	base, baseErr := ParseDuration(parts[3], time.Second)
	increment, incrementErr := ParseDuration("0"+parts[4], time.Second)
	*tc = TimeControl{moves, base + time.Duration(minutes)*time.Minute, increment}
	if baseErr != nil || incrementErr != nil || tc.Base+tc.Increment == 0 || tc.Base > maxDuration {
		return invalid
	}
	return nil
}

// String returns the control as PGN writes it, which is "-" for no clock.
func (tc TimeControl) String() string {
	if tc == (TimeControl{}) {
		return "-"
	}
	seconds := func(d time.Duration) string { return strconv.FormatFloat(float64(d)/float64(time.Second), 'f', -1, 64) }
	text := seconds(tc.Base)
	if tc.Moves > 0 {
		text = strconv.Itoa(tc.Moves) + "/" + text
	}
	if tc.Increment > 0 {
		text += "+" + seconds(tc.Increment)
	}
	return text
}

// Limits bound an engine's search. A field that is zero sets no limit.
type Limits struct {
	Control  TimeControl
	MoveTime time.Duration
	Nodes    uint64
	Depth    int
}

// Or returns the limits, with other's in place of those that are absent.
func (l Limits) Or(other Limits) Limits {
	return Limits{cmp.Or(l.Control, other.Control), cmp.Or(l.MoveTime, other.MoveTime), cmp.Or(l.Nodes, other.Nodes), cmp.Or(l.Depth, other.Depth)}
}

// String returns the limits as an engine's description gives them.
func (l Limits) String() string {
	var words []string
	add := func(present bool, word string) {
		if present {
			words = append(words, word)
		}
	}
	add(l.Control != TimeControl{}, "tc="+l.Control.String())
	add(l.MoveTime > 0, "movetime="+l.MoveTime.String())
	add(l.Nodes > 0, fmt.Sprint("nodes=", l.Nodes))
	add(l.Depth > 0, fmt.Sprint("depth=", l.Depth))
	return strings.Join(words, " ")
}

// Patience says how long to wait for an engine before it forfeits.
type Patience struct {
	Margin  time.Duration // how far it may overrun its clock
	Timeout time.Duration // for an answer when no clock runs, in addition to any move time
}

// clock is one side's time in a game.
type clock struct {
	limits    Limits
	remaining time.Duration
	moves     int
}

func newClock(limits Limits) clock {
	c := clock{limits: limits, remaining: limits.Control.Base}
	if c.remaining == 0 {
		c.remaining = limits.Control.Increment
	}
	return c
}

func (c *clock) runs() bool { return c.limits.Control != TimeControl{} }

// timeLimit returns the longest that the next move may take.
func (c *clock) timeLimit(p Patience) time.Duration {
	if c.runs() {
		return c.remaining + p.Margin
	}
	return c.limits.MoveTime + p.Timeout
}

// spend takes a move's time off the clock and adds the increment. An overrun within the margin leaves the clock at zero, not below.
func (c *clock) spend(elapsed time.Duration) {
	control := c.limits.Control
	c.moves++
	c.remaining = max(c.remaining-elapsed, 0) + control.Increment
	if control.Moves > 0 && c.moves%control.Moves == 0 {
		c.remaining += control.Base
	}
	c.remaining = min(c.remaining, 2*maxDuration)
}

// searchLimits returns the limits for the mover's go command. If only the mover has a clock, it is sent for both sides.
func (c *clock) searchLimits(mover board.Color, opponent *clock) uciclient.Limits {
	limits := uciclient.Limits{Depth: c.limits.Depth, Nodes: c.limits.Nodes, MoveTime: c.limits.MoveTime}
	if !c.runs() {
		return limits
	}
	if !opponent.runs() {
		opponent = c
	}
	clocks := new(uciclient.Clocks)
	clocks.Remaining[mover], clocks.Increment[mover] = c.remaining, c.limits.Control.Increment
	clocks.Remaining[mover.Other()], clocks.Increment[mover.Other()] = opponent.remaining, opponent.limits.Control.Increment
	if period := c.limits.Control.Moves; period > 0 {
		clocks.MovesToGo = period - c.moves%period
	}
	limits.Clocks = clocks
	return limits
}
