package pgn

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"conjure/internal/base/spec"
	"conjure/movegen"
)

// maxTags bounds a game's header.
const maxTags = 1000

// Error is a fault in a text, with its place.
type Error struct {
	Game, Line int // both from 1
	Err        error
}

// Error names the place and the cause.
func (e *Error) Error() string { return fmt.Sprintf("game %d, line %d: %v", e.Game, e.Line, e.Err) }

// Unwrap returns the cause, which may be one of package movegen's errors.
func (e *Error) Unwrap() error { return e.Err }

// Read yields the games of a text as it reads them, so the text may be of any
// size. A game without a Variant tag is played by the fallback rules, or is chess
// if those are nil. An [*Error] comes with a nil game, and ends the reading. A
// fault within a variation does not: see [Game.Faults].
//
// The text is UTF-8, or UTF-16 after a byte-order mark. A tag, comment or move
// that is not UTF-8 is read as Windows-1252. A game may have 1000 tags and
// 200,000 moves, and a tag or a comment 1 MiB.
func Read(text io.Reader, fallback movegen.Rules) iter.Seq2[*Game, error] {
	if fallback == nil {
		fallback = movegen.Chess()
	}
	r := &reader{scanner: newScanner(text), fallback: fallback, taken: true}
	return func(yield func(*Game, error) bool) {
		for !r.ended {
			g, err := r.readGame()
			if r.ended = g == nil; g == nil && err == nil || !yield(g, err) {
				return
			}
		}
	}
}

// reader divides tokens into games.
type reader struct {
	scanner  *scanner
	fallback movegen.Rules
	token    token
	taken    bool // token has been dealt with
	games    int
	ended    bool
}

// peek makes r.token the first token that has not been taken.
func (r *reader) peek() (err error) {
	if r.taken {
		r.token, err = r.scanner.next()
		r.taken = false
	}
	return err
}

// placed gives an error the place of the present token.
func (r *reader) placed(err error) error { return &Error{r.games, r.token.line, err} }

// header is what comes before a game's moves.
type header struct {
	Game
	lines    map[string]int // of the tags, by their names in lower case
	comments []string       // after the last tag
}

// readGame returns the next game, or nil at the end.
func (r *reader) readGame() (*Game, error) {
	r.games++
	h := header{lines: map[string]int{}}
	if err := r.readHeader(&h); err != nil {
		return nil, r.placed(err)
	}
	if r.token.kind == endToken && len(h.tags) == 0 {
		return nil, nil
	}
	g := new(h.Game)
	rules, err := r.rulesNamed(g.Tag("Variant"))
	if err != nil {
		return nil, &Error{r.games, h.lines["variant"], err}
	}
	start, err := movegen.NewGameFromFEN(rules, cmp.Or(g.Tag("FEN"), rules.StartFEN()))
	if err != nil {
		return nil, &Error{r.games, h.lines["fen"], err}
	}
	g.root = newRoot(start)
	if err := r.readMovetext(g, h.comments); err != nil {
		return nil, r.placed(err)
	}
	return g, nil
}

func (r *reader) readHeader(h *header) error {
	for ; ; r.taken = true {
		switch err := r.peek(); {
		case err != nil:
			return err
		case r.token.kind == commentToken:
			h.comments = append(h.comments, r.token.text)
		case r.token.kind != tagToken, r.token.name == "Event" && h.Tag("Event") != "":
			return nil
		case len(h.tags) == maxTags:
			return fmt.Errorf("there are more than %d tags", maxTags)
		default:
			h.comments = nil // they were about the file, or the game before
			h.SetTag(r.token.name, r.token.text)
			h.lines[strings.ToLower(r.token.name)] = r.token.line
		}
	}
}

func (r *reader) rulesNamed(name string) (movegen.Rules, error) {
	if name = strings.ToLower(strings.TrimSpace(name)); name == "" {
		return r.fallback, nil
	}
	for _, rules := range movegen.Variants() {
		if slices.Contains(spec.Of(rules).Names.PGN, name) {
			return rules, nil
		}
	}
	return movegen.Lookup(name)
}
