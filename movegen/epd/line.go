package epd

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"conjure/internal/base/phrase"
	"conjure/movegen/internal/notation"
)

// The places of a FEN's fields, counted from 0.
const (
	halfmoveClockField = 4
	promotionsField    = 7 // the last of ChessFree60's two extra fields
)

// commonOpcode matches the opcodes that may cut a FEN short of its fourth field.
var commonOpcode = notation.Pattern(`^([abdps]m|id|ce|pv|c[09]|D\d+)$`)

// parseLine returns the record on a line; its FEN is empty if there is none.
func parseLine(line string) (Record, error) {
	if len(line) > maxLineBytes {
		return Record{}, fmt.Errorf("it is longer than %d KiB", maxLineBytes>>10)
	}
	line = strings.TrimSpace(line)
	if line == "" || line[0] == '%' || line[0] == ';' {
		return Record{}, nil
	}
	groups, err := split(unwrap(line))
	if err != nil || len(groups[0]) == 0 {
		return Record{}, err
	}
	fields, rest := cutFEN(groups[0])
	if !strings.Contains(fields[0], "/") {
		return Record{}, fmt.Errorf("expected a FEN, found %s; a comment begins with #", phrase.Quote(fields[0]))
	}
	groups[0] = rest
	var record Record
	for _, words := range groups {
		switch {
		case len(words) == 0:
		case startsWithLetter(words[0]):
			record.Operations = append(record.Operations, Operation{strings.ToLower(words[0]), words[1:]})
		case strings.Trim(strings.Join(words, ""), "0123456789") == "": // a count without its depth is no note
			return Record{}, fmt.Errorf("expected an opcode such as D1 or bm, found %s", phrase.Quote(words[0]))
		}
	}
	if len(fields) == halfmoveClockField {
		fields = append(fields, record.counters()...)
	}
	record.FEN = strings.Join(fields, " ")
	return record, nil
}

// unwrap takes off the quotes round a FEN or, as a spreadsheet writes them,
// round a whole line.
func unwrap(line string) string {
	inner, quoted := strings.CutPrefix(line, `"`)
	if !quoted {
		return line
	}
	if whole, closed := strings.CutSuffix(inner, `"`); closed && !strings.Contains(strings.ReplaceAll(whole, `""`, ""), `"`) {
		return strings.ReplaceAll(whole, `""`, `"`)
	}
	return strings.Replace(inner, `"`, " ", 1)
}

// split returns a line's words, in groups divided by semicolons. There is
// always a first group.
func split(line string) ([][]string, error) {
	groups := [][]string{nil}
	for {
		line = strings.TrimLeftFunc(line, unicode.IsSpace)
		var word string
		switch first, size := utf8.DecodeRuneInString(line); {
		case line == "" || strings.HasPrefix(line, "//") || first == '#' && !isMateMark(groups, line):
			return groups, nil
		case (first == '(' || first == '{') && admitsNote(groups):
			line = skipNote(line)
			continue
		case first == ';':
			groups, line = append(groups, nil), line[size:]
			continue
		case (first == '"' || first == '“') && !inNote(groups):
			var closed bool
			if word, line, closed = cutQuoted(line[size:], first); !closed {
				return nil, errors.New("a quotation is not closed")
			}
		default:
			if word, line = cutWord(line); isOpcodeAmongMoves(groups, word) {
				groups = append(groups, nil)
			}
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], word)
	}
}

func cutWord(line string) (word, rest string) {
	end := strings.IndexFunc(line, func(c rune) bool { return c == ';' || unicode.IsSpace(c) })
	if end < 0 {
		end = len(line)
	}
	return line[:end], line[end:]
}

// cutQuoted cuts text at the quote that answers opening. A backslash before a
// quote or a backslash makes that character part of the word.
func cutQuoted(text string, opening rune) (word, rest string, closed bool) {
	closing := `"`
	if opening == '“' {
		closing = "”"
	}
	var letters strings.Builder
	for ; text != ""; text = text[1:] {
		if rest, closed = strings.CutPrefix(text, closing); closed {
			return letters.String(), rest, true
		}
		if strings.HasPrefix(text, `\"`) || strings.HasPrefix(text, `\\`) {
			text = text[1:]
		}
		letters.WriteByte(text[0])
	}
	return "", "", false
}

// cutFEN divides the words before the first semicolon into the FEN's fields and
// the first operation.
func cutFEN(words []string) (fields, operation []string) {
	if len(words) > 1 && strings.HasPrefix(words[1], "[") {
		words = append([]string{words[0] + words[1]}, words[2:]...)
	}
	n := 1
	for n < len(words) && isField(n, words[n]) {
		n++
	}
	return words[:n:n], words[n:]
}

// isField reports whether word, standing at a place in a line, is meant as a
// field of the FEN. Whether it is a good one is for the rules to say.
func isField(place int, word string) bool {
	switch {
	case place < halfmoveClockField:
		return len(word) == 1 || !commonOpcode().MatchString(word)
	case place < promotionsField:
		return !startsWithLetter(word)
	default:
		return place == promotionsField && strings.Trim(word, "RBNrbn-") == ""
	}
}

// counters returns the FEN fields that the hmvc and fmvn operations stand for.
func (r Record) counters() []string {
	fields := []string{"0", "1"}
	given := false
	for i, code := range []string{"hmvc", "fmvn"} {
		if operands, _ := r.Operands(code); len(operands) == 1 {
			fields[i], given = operands[0], true
		}
	}
	if !given {
		return nil
	}
	return fields
}

func startsWithLetter(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsLetter(first)
}
