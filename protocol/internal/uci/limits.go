package uci

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"conjure/board"
	"conjure/internal/base/phrase"
	"conjure/movegen"
	"conjure/protocol/internal/wire"
	"conjure/search"
)

const (
	// maxMilliseconds, 30 days, leaves time management room to multiply.
	maxMilliseconds = 30 * 24 * 60 * 60 * 1000
	maxNodes        = 1_000_000_000_000_000
	maxMovesToGo    = 1000
	// maxSearchMoves is far more than any position has.
	maxSearchMoves = 10_000
	// maxFaults is how many faults of one command are reported.
	maxFaults = 20
)

// span is the allowed range of a number. A negative time is not reported as an error, since a clock can run out before the
// GUI notices.
type span struct {
	least, most int64
	isTime      bool
}

// goNumbers are the arguments of go that take a number. Where the search would read zero as no limit, the least value is 1.
var goNumbers = map[string]span{
	"depth":     {least: 1, most: search.MaxDepth},
	"mate":      {least: 1, most: search.MaxDepth / 2},
	"nodes":     {least: 1, most: maxNodes},
	"movestogo": {least: 0, most: maxMovesToGo},
	"movetime":  {1, maxMilliseconds, true},
	"wtime":     {0, maxMilliseconds, true},
	"btime":     {0, maxMilliseconds, true},
	"winc":      {0, maxMilliseconds, true},
	"binc":      {0, maxMilliseconds, true},
}

// goRequest is what a go command asks for.
type goRequest struct {
	limits search.Limits
	ponder bool
	faults []error
}

// readGo reads the arguments of go. It obeys what it can, and notes the rest
// as faults.
func readGo(game *movegen.Game, args string) (r goRequest) {
	numbers := map[string]int64{}
	limitMeant := false
	for args != "" {
		var word string
		word, args = wire.CutWord(args)
		switch name := keyword(word); name {
		case "infinite":
			r.limits.Infinite = true
		case "ponder":
			r.ponder = true
		case "searchmoves":
			args = r.readMoves(game, args)
		default:
			args, limitMeant = r.readLimit(word, args, numbers), true
		}
	}
	r.limits.Depth, r.limits.Mate = int(numbers["depth"]), int(numbers["mate"])
	r.limits.Nodes, r.limits.MoveTime = uint64(numbers["nodes"]), milliseconds(numbers["movetime"])
	r.limits.Clock = moversClock(game.Position().SideToMove(), numbers)
	if limitMeant && !r.limits.Infinite && r.isInfinite() {
		r.limits.Depth = 1 // the client expects an answer, and will not send stop
	}
	return r
}

// isInfinite reports whether the search will go on until it is stopped.
func (r *goRequest) isInfinite() bool {
	l := &r.limits
	return l.Infinite || l.Depth == 0 && l.Mate == 0 && l.Nodes == 0 && l.MoveTime == 0 && l.Clock == nil
}

// readLimit stores the number that follows word, and returns the other arguments.
func (r *goRequest) readLimit(word, args string, numbers map[string]int64) string {
	name := keyword(word)
	allowed, known := goNumbers[name]
	if !known {
		r.fault(func() error { return fmt.Errorf("go: unknown argument %s", phrase.Quote(word)) })
		return args
	}
	text, rest := wire.CutWord(args)
	if isGoKeyword(text) {
		text, rest = "", args
	}
	n, err := readNumber(name, text)
	if err == nil {
		numbers[name], err = allowed.clamp(name, text, n)
	}
	if err != nil {
		r.fault(func() error { return fmt.Errorf("go: %w", err) })
	}
	return rest
}

// readMoves reads the list after searchmoves, and returns the other arguments.
func (r *goRequest) readMoves(game *movegen.Game, args string) string {
	for number := 1; ; number++ {
		text, rest := wire.CutWord(args)
		if text == "" || isGoKeyword(text) {
			return args
		}
		args = rest
		switch {
		case number <= maxSearchMoves:
			r.addMove(game, number, text)
		case number == maxSearchMoves+1:
			r.fault(func() error { return fmt.Errorf("searchmoves: only the first %d are read", maxSearchMoves) })
		}
	}
}

func (r *goRequest) addMove(game *movegen.Game, number int, text string) {
	switch m, err := movegen.ParseMove(game.Rules(), game.Position(), text); {
	case err != nil:
		r.fault(func() error { return fmt.Errorf("searchmoves: move %d, %s: %w", number, phrase.Excerpt(text), err) })
	case !slices.Contains(r.limits.Moves, m):
		r.limits.Moves = append(r.limits.Moves, m)
	}
}

// fault notes a fault. Its text is made only if it will be reported, since a
// line may hold millions.
func (r *goRequest) fault(describe func() error) {
	switch {
	case len(r.faults) < maxFaults:
		r.faults = append(r.faults, describe())
	case len(r.faults) == maxFaults:
		r.faults = append(r.faults, errors.New("go: more faults follow, which are not listed"))
	}
}

func isGoKeyword(word string) bool {
	name := keyword(word)
	_, takesNumber := goNumbers[name]
	return takesNumber || name == "infinite" || name == "ponder" || name == "searchmoves"
}

// moversClock returns the mover's clock. If only the opponent's time is given,
// that is the best guess at how soon a move is expected.
func moversClock(mover board.Color, numbers map[string]int64) *search.Clock {
	prefix := [...]string{board.White: "w", board.Black: "b"}
	remaining, ok := numbers[prefix[mover]+"time"]
	if !ok {
		if remaining, ok = numbers[prefix[mover.Other()]+"time"]; !ok {
			return nil
		}
	}
	return &search.Clock{
		Remaining: milliseconds(remaining),
		Increment: milliseconds(numbers[prefix[mover]+"inc"]),
		MovesToGo: int(numbers["movestogo"]),
	}
}

func milliseconds(n int64) time.Duration { return time.Duration(n) * time.Millisecond }

// readNumber reads the value of an argument. Scripts compute such values, so it
// takes 1500.0 and 1e6 too, and drops any fraction.
func readNumber(name, text string) (float64, error) {
	if text == "" {
		return 0, fmt.Errorf("%s needs a number", name)
	}
	n, err := strconv.ParseFloat(text, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) || math.IsNaN(n) {
		return 0, fmt.Errorf("%s needs a number, not %s", name, phrase.Quote(text))
	}
	return math.Trunc(n), nil
}

// clamp returns the number in the span that is nearest to n. It also returns an error, which quotes text, if the client
// should be told of the change.
func (s span) clamp(name, text string, n float64) (int64, error) {
	nearest := int64(min(max(n, float64(s.least)), float64(s.most)))
	if n > float64(s.most) || n < 0 && !s.isTime {
		return nearest, fmt.Errorf("%s %s is outside %d to %d; using %d", name, phrase.Excerpt(text), s.least, s.most, nearest)
	}
	return nearest, nil
}
