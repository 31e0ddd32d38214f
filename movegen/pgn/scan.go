package pgn

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"conjure/internal/base/textfile"
)

const (
	// maxTextLength bounds a tag or a comment, in bytes.
	maxTextLength = 1 << 20
	// end is the rune that the scanner sees after the last.
	end rune = -1
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	tagToken
	commentToken
	wordToken
	openToken  // of a variation
	closeToken // of a variation
)

type token struct {
	kind       tokenKind
	name       string // of a tag
	text       string
	line       int
	beginsLine bool
	afterBlank bool // an empty line comes before it
}

func (t token) endsMovetext() bool { return t.kind == endToken || t.kind == tagToken }

// scanner splits PGN into tokens.
type scanner struct {
	input       *bufio.Reader
	current     rune
	raw         []byte // current, as the text has it
	line        int
	atLineStart bool
	// lastTokenLine is the line on which the previous token ended.
	lastTokenLine int
	readErr       error
}

func newScanner(r io.Reader) *scanner {
	// Starting on a made-up line end means that nothing is read until a token is asked for.
	return &scanner{input: bufio.NewReader(textfile.NewReader(r)), current: '\n'}
}

func (s *scanner) advance() {
	if s.atLineStart = s.current == '\n'; s.atLineStart {
		s.line++
	}
	c, size, err := s.input.ReadRune()
	switch s.current, s.raw = c, utf8.AppendRune(s.raw[:0], c); {
	case errors.Is(err, io.EOF):
		s.current = end
	case err != nil:
		s.current, s.readErr = end, err
	case c == utf8.RuneError && size == 1:
		// Neither call can fail just after ReadRune.
		_ = s.input.UnreadRune()
		b, _ := s.input.ReadByte()
		s.current, s.raw = charmap.Windows1252.DecodeByte(b), append(s.raw[:0], b)
	}
}

// take consumes runes while belongs accepts them, and returns them. PGN's standard uses an 8-bit encoding, so a string that
// is not UTF-8 is read as Windows-1252.
func (s *scanner) take(belongs func(rune) bool) (string, error) {
	var text strings.Builder
	for ; s.current != end && belongs(s.current); s.advance() {
		if text.Write(s.raw); text.Len() > maxTextLength {
			return "", fmt.Errorf("a word, tag or comment is longer than %d bytes", maxTextLength)
		}
	}
	if utf8.ValidString(text.String()) {
		return text.String(), nil
	}
	return charmap.Windows1252.NewDecoder().String(text.String())
}

func (s *scanner) skip(belongs func(rune) bool) {
	for s.current != end && belongs(s.current) {
		s.advance()
	}
}

// isBlank reports whether c is white space. That includes zero-width spaces, which come with text from web pages.
func isBlank(c rune) bool { return unicode.IsSpace(c) || c == '\u200B' || c == '\u2060' }

func inLine(c rune) bool { return c != '\n' }

func inWord(c rune) bool { return !isBlank(c) && !strings.ContainsRune("[{};()$*", c) }

func isTagNameRune(c rune) bool {
	return unicode.IsLetter(c) || unicode.IsDigit(c) || c == '_' || c == '-'
}

func (s *scanner) next() (t token, err error) {
	for s.skip(isBlank); s.current == '%' && s.atLineStart; s.skip(isBlank) {
		s.skip(inLine)
	}
	first := s.current
	t.line, t.beginsLine, t.afterBlank = s.line, s.line != s.lastTokenLine, s.line > s.lastTokenLine+1
	defer func() { s.lastTokenLine = s.line }()
	if first == end {
		return t, s.readErr
	}
	if !inWord(first) {
		s.advance()
	}
	switch first {
	case '[':
		t.kind = tagToken
		if t.name, t.text, err = s.scanTag(); err != nil && !s.atLineStart {
			s.skip(inLine)
		}
	case '{':
		t.kind = commentToken
		t.text, err = s.scanComment()
	case ';':
		t.kind = commentToken
		t.text, err = s.take(inLine)
	case '(':
		t.kind, t.text = openToken, "("
	case ')':
		t.kind, t.text = closeToken, ")"
	case '*':
		t.kind, t.text = wordToken, "*"
	case '$', '}':
		t.text, err = s.take(inWord)
		t.kind, t.text = wordToken, string(first)+t.text
	default:
		t.kind = wordToken
		t.text, err = s.take(inWord)
	}
	if s.readErr != nil {
		err = s.readErr
	}
	return t, err
}

func (s *scanner) scanComment() (string, error) {
	const nextGame = `[Event "` // which would otherwise vanish into the comment
	text, err := s.take(func(c rune) bool { return c != '}' && (c != '\n' || string(s.ahead(len(nextGame))) != nextGame) })
	if err == nil && s.current != '}' {
		return "", errors.New("a comment is never closed")
	}
	s.advance()
	return text, err
}

// ahead returns up to n of the bytes that follow the present rune.
func (s *scanner) ahead(n int) []byte {
	text, err := s.input.Peek(n)
	if err != nil && !errors.Is(err, io.EOF) {
		s.readErr = err
	}
	return text
}
