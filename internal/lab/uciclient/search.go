package uciclient

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"conjure/board"
)

// Position is a start and the moves played from it, in protocol text.
type Position struct {
	FEN   string // "" for the variant's start position
	Moves []string
}

// String returns the position command.
func (p Position) String() string {
	command := "position startpos"
	if p.FEN != "" {
		command = "position fen " + p.FEN
	}
	if len(p.Moves) > 0 {
		command += " moves " + strings.Join(p.Moves, " ")
	}
	return command
}

// Clocks is the state of both sides' clocks, indexed by [board.Color].
type Clocks struct {
	Remaining, Increment [2]time.Duration
	MovesToGo            int // the mover's; 0 for the rest of the game
}

// Limits bound a search. A field that is zero sets no limit.
type Limits struct {
	Depth    int
	Nodes    uint64
	MoveTime time.Duration
	Clocks   *Clocks
}

// String returns the go command.
func (l Limits) String() string {
	command := []byte("go")
	add := func(name string, value int64) {
		if name != "nodes" {
			value = min(value, math.MaxInt32) // many engines overflow beyond this
		}
		if value > 0 {
			command = fmt.Appendf(command, " %s %d", name, value)
		}
	}
	// Many engines take a time of 0 for no limit at all.
	milliseconds := func(d time.Duration) int64 { return max(d.Milliseconds(), 1) }
	if c := l.Clocks; c != nil {
		add("wtime", milliseconds(c.Remaining[board.White]))
		add("btime", milliseconds(c.Remaining[board.Black]))
		add("winc", c.Increment[board.White].Milliseconds())
		add("binc", c.Increment[board.Black].Milliseconds())
		add("movestogo", int64(c.MovesToGo))
	}
	if l.MoveTime > 0 {
		add("movetime", milliseconds(l.MoveTime))
	}
	add("depth", int64(l.Depth))
	add("nodes", int64(min(l.Nodes, 1<<63-1)))
	return string(command)
}

// ScoreUnit tells what a [Score] counts.
type ScoreUnit uint8

// The units of a score.
const (
	NoScore ScoreUnit = iota
	Centipawns
	// MateIn counts the moves to a win, or, from 0 down, to a loss.
	MateIn
)

// Score is an engine's evaluation, from the mover's side.
type Score struct {
	Unit  ScoreUnit
	Value int
}

// String returns the score in pawns, such as "+0.31", or in moves to the end,
// such as "-M4", or "?" if there is none.
func (s Score) String() string {
	switch {
	case s.Unit == NoScore:
		return "?"
	case s.Unit == Centipawns:
		return fmt.Sprintf("%+.2f", float64(s.Value)/100)
	case s.Value > 0:
		return fmt.Sprintf("+M%d", s.Value)
	default:
		return fmt.Sprintf("-M%d", -s.Value)
	}
}

// Info is the latest that an engine has said about its search.
type Info struct {
	Depth, SelDepth int
	Score           Score
	Nodes           uint64
	Time            time.Duration // that Nodes took, or 0 if their line did not say
}

// Result is the outcome of a search.
type Result struct {
	Best    string        // as the engine wrote it, legal or not
	Elapsed time.Duration // from go to bestmove, by our clock
	Info
}

// Search has the engine search a position, and waits for its move.
func (c *Client) Search(ctx context.Context, position Position, limits Limits) (Result, error) {
	var result Result
	read := func(line string) (done bool) {
		words := strings.Fields(line)
		switch {
		case len(words) == 0:
		case words[0] == "info":
			result.update(words[1:])
		case words[0] == "bestmove":
			result.Best = append(words, "")[1]
			return true
		}
		return false
	}
	commands := []string{position.String(), limits.String()}
	start := time.Now()
	err := c.Exchange(ctx, read, commands...)
	result.Elapsed = time.Since(start)
	return result, err
}

// update takes in the words after "info". Of a line that is not about the best
// move's score, only the nodes and the time count.
func (info *Info) update(words []string) {
	next, scored, counted, best := *info, false, false, true
	next.Time = 0
	for ; len(words) > 1 && words[0] != "string" && words[0] != "pv"; words = words[1:] {
		if !isNumber(words[1]) {
			continue
		}
		wide, err := strconv.ParseInt(words[1], 10, 64)
		if err != nil && !errors.Is(err, strconv.ErrRange) {
			continue
		}
		n := int(min(max(wide, -math.MaxInt32), math.MaxInt32))
		switch words[0] {
		case "depth":
			next.Depth = n
		case "seldepth":
			next.SelDepth = n
		case "nodes":
			next.Nodes, counted = uint64(max(wide, 0)), true
		case "time":
			next.Time = time.Duration(n) * time.Millisecond
		case "multipv":
			best = n <= 1
		case "cp":
			next.Score, scored = Score{Centipawns, n}, true
		case "mate":
			next.Score, scored = Score{MateIn, n}, true
		}
	}
	if !counted {
		next.Time = info.Time
	}
	if scored && best {
		*info = next
	}
	info.Nodes, info.Time = next.Nodes, next.Time
}

// isNumber is a quick test that keeps keywords away from the number parser, whose errors allocate.
func isNumber(word string) bool { return word[0] <= '9' }
