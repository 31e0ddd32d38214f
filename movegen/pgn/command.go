package pgn

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"conjure/movegen/internal/notation"
)

// A command such as [%clk] stays in the text of its comment. That preserves other programs' commands, and their order.
var (
	command    = notation.Pattern(`\[%(\w+) ?([^\[\]]*?) ?\]`)
	clockValue = notation.Pattern(`^(?:(\d+):)?(\d+):(\d+(?:\.\d+)?)$`)
	evalValue  = notation.Pattern(`^(?:#([-+]?[1-9]\d{0,3})|([-+]?\d{0,6}\.?\d{1,6}))(?:, ?(\d{1,4}))?$`)
)

// cutCommand splits a comment round the first command with a name.
func cutCommand(comment, name string) (before, value, after string, found bool) {
	for _, at := range command().FindAllStringSubmatchIndex(comment, -1) {
		if comment[at[2]:at[3]] == name {
			return comment[:at[0]], comment[at[4]:at[5]], comment[at[1]:], true
		}
	}
	return comment, "", "", false
}

// parseCommand returns the groups of a command's value, or nil.
func (n *Node) parseCommand(name string, pattern *regexp.Regexp) []string {
	_, value, _, _ := cutCommand(n.comment, name)
	return pattern.FindStringSubmatch(value)
}

func (n *Node) setCommand(name, value string) {
	before, _, after, found := cutCommand(n.comment, name)
	if !found {
		before += " "
	}
	n.SetComment(before + "[%" + name + " " + value + "]" + after)
}

// Clock returns the time that the mover had left after the move, if the comment
// has a command such as [%clk 0:04:59.5].
func (n *Node) Clock() (left time.Duration, ok bool) {
	parts := n.parseCommand("clk", clockValue())
	if parts == nil {
		return 0, false
	}
	left, err := time.ParseDuration("0" + parts[1] + "h" + parts[2] + "m" + parts[3] + "s")
	return left, err == nil
}

// SetClock puts a [%clk] command into the comment, to the millisecond, in place
// of any that it has. A time below zero counts as zero.
func (n *Node) SetClock(left time.Duration) {
	left = max(left, 0)
	text := fmt.Sprintf("%d:%02d:%02d.%03d", left/time.Hour, left/time.Minute%60, left/time.Second%60, left/time.Millisecond%1000)
	n.setCommand("clk", strings.TrimSuffix(strings.TrimRight(text, "0"), "."))
}

// Eval is an engine's evaluation of a position, from White's side.
type Eval struct {
	// Centipawns counts only if Mate is 0.
	Centipawns int
	// Mate is the number of moves to a forced win, and negative if that is Black's.
	Mate int
	// Depth is that of the search in plies, or 0 if it is not known.
	Depth int
}

// Eval returns the evaluation of the position after the move, if the comment has a command such as [%eval -0.35], [%eval #4]
// or, with a depth, [%eval 1.20,18].
func (n *Node) Eval() (e Eval, ok bool) {
	parts := n.parseCommand("eval", evalValue())
	if parts == nil {
		return e, false
	}
	// Each part is a number, or else absent and so 0.
	e.Mate, _ = strconv.Atoi(parts[1])
	pawns, _ := strconv.ParseFloat(parts[2], 64)
	e.Centipawns = int(math.Round(100 * pawns))
	e.Depth, _ = strconv.Atoi(parts[3])
	return e, true
}

// SetEval puts an [%eval] command into the comment, in place of any that it has.
func (n *Node) SetEval(e Eval) {
	text := fmt.Sprintf("%.2f", float64(e.Centipawns)/100)
	if e.Mate != 0 {
		text = fmt.Sprint("#", e.Mate)
	}
	if e.Depth > 0 {
		text += fmt.Sprint(",", e.Depth)
	}
	n.setCommand("eval", text)
}
