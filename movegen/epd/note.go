package epd

import (
	"slices"
	"strings"

	"conjure/movegen/internal/notation"
)

// operation returns the words so far of the operation that the last group holds.
func operation(groups [][]string) []string {
	words := groups[len(groups)-1]
	if len(groups) == 1 && len(words) > 0 {
		_, words = cutFEN(words)
	}
	return words
}

// takesMoves reports whether an operation's operands are moves or a mate's length, and so no free text.
func takesMoves(words []string) bool {
	return len(words) > 0 && slices.Contains([]string{"bm", "am", "dm"}, strings.ToLower(words[0]))
}

// isOpcodeAmongMoves reports whether a semicolon is missing before word, as in "bm Rb5 dm 14".
func isOpcodeAmongMoves(groups [][]string, word string) bool {
	return slices.Contains([]string{"am", "bm", "dm", "id", "c0", "ce", "pv"}, word) && takesMoves(operation(groups))
}

var mateLength = notation.Pattern(`^#[+-]?\d+$`)

// isMateMark reports whether the "#" that begins line is part of "bm #2;" or "bm Ra8 #;".
func isMateMark(groups [][]string, line string) bool {
	words := operation(groups)
	word, rest := cutWord(line)
	closed := strings.HasPrefix(strings.TrimSpace(rest), ";")
	return takesMoves(words) && (word == "#" && closed || mateLength().MatchString(word) && (closed || len(words) == 1))
}

// admitsNote reports whether a bracket that comes next begins a note, and not an operand.
func admitsNote(groups [][]string) bool {
	words := operation(groups)
	return len(groups[0]) > 0 && len(words) == 0 || takesMoves(words)
}

// inNote reports whether the last group is a note, in which a quote need not be closed.
func inNote(groups [][]string) bool {
	words := groups[len(groups)-1]
	return len(groups) > 1 && len(words) > 0 && !startsWithLetter(words[0])
}

// skipNote returns what follows the bracket that closes the one at the start of line.
func skipNote(line string) string {
	depth := 0
	for i, c := range line {
		switch c {
		case '(', '{':
			depth++
		case ')', '}':
			depth--
		}
		if depth == 0 {
			return line[i+1:]
		}
	}
	return ""
}
