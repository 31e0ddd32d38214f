package pgn

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"conjure/movegen/internal/notation"
)

var errBadTag = errors.New(`a tag must look like [Name "value"]`)

const (
	quotes = `"“”`
	// lookahead is how far the scanner sees along a line, in bytes.
	lookahead = 4096
)

// scanTag reads what follows a '['.
func (s *scanner) scanTag() (name, value string, err error) {
	name, err = s.take(func(c rune) bool { return isTagNameRune(c) || isBlank(c) })
	if err == nil && !strings.ContainsRune(quotes, s.current) {
		return s.scanUnquotedTag(name)
	}
	if name = withoutBlanks(name); err != nil || name == "" {
		return "", "", errBadTag
	}
	s.advance()
	v := valueScanner{scanner: s}
	if value, err = s.take(v.belongs); err != nil {
		return "", "", err
	}
	if s.current != ']' {
		return "", "", errBadTag
	}
	s.advance()
	value = strings.TrimRightFunc(value, isBlank)
	_, quoteSize := utf8.DecodeLastRuneInString(value)
	return name, tagUnescapes.Replace(value[:len(value)-quoteSize]), nil
}

// unquotedTag matches what is between the brackets of a tag such as [Event Training]. The
// name has only letters, so that moves in square brackets do not pass for a tag.
var unquotedTag = notation.Pattern(`^[ \t]*([A-Za-z]{3,})[ \t]+'?([^"“”\n]*[^"“”'\s])'?[ \t]*$`)

// scanUnquotedTag reads the rest of a tag whose value has no quotes, or single ones. The value may hold brackets, as a FEN does.
func (s *scanner) scanUnquotedTag(start string) (name, value string, err error) {
	depth := 1
	rest, err := s.take(func(c rune) bool {
		switch c {
		case '[':
			depth++
		case ']':
			depth--
		}
		return depth > 0 && c != '\n'
	})
	parts := unquotedTag().FindStringSubmatch(start + rest)
	if err != nil || depth > 0 || parts == nil {
		return "", "", errBadTag
	}
	s.advance()
	return parts[1], parts[2], nil
}

var tagUnescapes = strings.NewReplacer(`\\`, `\`, `\"`, `"`, "\n", " ")

// valueScanner finds the end of a tag's value. Only a quote before the ']' ends it, since many programs leave the quotes
// within a value unescaped. A proper quote is straight and unescaped. Any other ends the value only if no proper one does so
// later in the line.
type valueScanner struct {
	*scanner
	escaped    bool
	afterQuote bool
	proper     bool // that quote is a proper one
	awaiting   bool // a proper end has been seen ahead
}

func (v *valueScanner) belongs(c rune) bool {
	switch {
	case c == ']' && v.afterQuote && (v.proper || !v.properEndFollows()):
		return false
	case c == '\n' && !v.continuesBelow():
		return false
	case !isBlank(c):
		v.afterQuote, v.proper = strings.ContainsRune(quotes, c), c == '"' && !v.escaped
	}
	v.escaped = c == '\\' && !v.escaped
	return true
}

// properEnd matches the rest of a line if its first unescaped quote is followed by a ']'.
var properEnd = notation.Pattern(`^(?:[^"\\]|\\.)*"\s*\]`)

func (v *valueScanner) properEndFollows() bool {
	if !v.awaiting {
		rest, _, _ := bytes.Cut(v.ahead(lookahead), []byte("\n"))
		v.awaiting = len(rest) == lookahead || properEnd().Match(rest)
	}
	return v.awaiting
}

// continuesBelow reports whether a tag that a mail program has wrapped could go on in the next line.
func (v *valueScanner) continuesBelow() bool {
	next := v.ahead(1)
	return len(next) == 1 && next[0] != '[' && (next[0] != '\n' || v.afterQuote)
}
