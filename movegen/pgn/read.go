package pgn

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"conjure/movegen"
	"conjure/search/engine"
)

// maxTags bounds a game's header.
const maxTags = 1000

// Reader reads the games of a PGN text one after another. It keeps the main
// line with its comments, and passes over variations and annotation glyphs.
type Reader struct {
	scanner  *scanner
	fallback movegen.Rules
	token    token
	taken    bool // token has been dealt with
	games    int
	comments []string // since the last move; joining them once keeps the reading linear
}

// NewReader returns a reader that takes a game without a Variant tag to be
// played by the fallback rules.
func NewReader(r io.Reader, fallback movegen.Rules) *Reader {
	return &Reader{scanner: newScanner(r), fallback: fallback, taken: true}
}

// ReadAll returns all the games of a text, as a [Reader] reads them.
func ReadAll(r io.Reader, fallback movegen.Rules) ([]*Game, error) {
	var games []*Game
	for reader := NewReader(r, fallback); ; {
		g, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return games, nil
		}
		if err != nil {
			return nil, err
		}
		games = append(games, g)
	}
}

// Next returns the next game, or [io.EOF] after the last. Any other error
// names the game, the line and the move, and is the end of the reading.
func (r *Reader) Next() (*Game, error) {
	r.games++
	g := new(Game)
	err := r.readHeader(g)
	if err == nil && r.token.kind == endToken && len(g.Tags) == 0 {
		return nil, io.EOF
	}
	if err == nil {
		if g.Play, err = r.setUp(g); err != nil {
			return nil, fmt.Errorf("game %d: %w", r.games, err)
		}
		err = r.readMovetext(g)
	}
	if err != nil {
		return nil, fmt.Errorf("game %d, line %d: %w", r.games, r.token.line, err)
	}
	r.attachComments(g, g.Play.Ply())
	return g, nil
}

func (r *Reader) attachComments(g *Game, ply int) {
	g.AddComment(ply, strings.Join(r.comments, " "))
	r.comments = nil
}

// peek makes r.token the first token that has not been taken.
func (r *Reader) peek() (err error) {
	if r.taken {
		r.token, err = r.scanner.next()
		r.taken = false
	}
	return err
}

func (r *Reader) readHeader(g *Game) error {
	for ; ; r.taken = true {
		switch err := r.peek(); {
		case err != nil:
			return err
		case r.token.kind == commentToken:
			r.comments = append(r.comments, r.token.text)
		case r.token.kind != tagToken, r.token.name == "Event" && g.Tag("Event") != "":
			return nil
		case len(g.Tags) == maxTags:
			return fmt.Errorf("there are more than %d tags", maxTags)
		default:
			r.comments = nil // they were about the file, or the game before
			g.SetTag(r.token.name, r.token.text)
		}
	}
}

func (r *Reader) setUp(g *Game) (*movegen.Game, error) {
	rules, err := r.rulesNamed(strings.ToLower(strings.TrimSpace(g.Tag("Variant"))))
	if err != nil {
		return nil, err
	}
	if fen := g.Tag("FEN"); fen != "" {
		return movegen.NewGameFromFEN(rules, fen)
	}
	return movegen.NewGame(rules), nil
}

func (r *Reader) rulesNamed(name string) (movegen.Rules, error) {
	switch name {
	case "":
		return r.fallback, nil
	case "standard", "normal", "orthodox", "classical", "from position":
		return movegen.Chess(), nil
	}
	variant, err := engine.Lookup(name)
	return variant.Rules(), err
}

// readMovetext reads up to the result, or else to the next game or the end.
func (r *Reader) readMovetext(g *Game) error {
	for depth := 0; ; r.taken = true {
		if err := r.peek(); err != nil {
			return err
		}
		switch t := r.token; {
		case t.kind == openToken:
			depth++
		case t.kind == closeToken:
			if depth--; depth < 0 {
				return errors.New("a ) closes no variation")
			}
		case t.kind == endToken || t.kind == tagToken:
			if depth > 0 {
				return fmt.Errorf("a variation before move %s is never closed", strings.TrimRight(moveNumber(g.Play.Position()), "."))
			}
			return nil
		case depth > 0:
		case t.kind == commentToken:
			r.comments = append(r.comments, t.text)
		default:
			ply := g.Play.Ply()
			if ended, err := readWord(g, t.text); ended || err != nil {
				r.taken = true
				return err
			}
			if g.Play.Ply() > ply {
				r.attachComments(g, ply)
			}
		}
	}
}

// notMove matches a move number or a numeric glyph at the start of a word.
var notMove = regexp.MustCompile(`^(\d*[.…]+|\$\d+|[1-9]\d*$)`)

// readWord plays the move in a word, if it holds one, or takes in the result.
func readWord(g *Game, word string) (ended bool, err error) {
	if result, ok := parseResult(word); ok {
		if result != "*" || g.Tag("Result") == "" {
			g.SetTag("Result", result)
		}
		return true, nil
	}
	word = word[len(notMove.FindString(word)):]
	isGlyph := strings.Trim(word, glyphs) == "" && !strings.HasPrefix(word, passText)
	if isGlyph || word == "e.p." || word == "N" { // N marks a novelty
		return false, nil
	}
	p := g.Play.Position()
	m, err := ParseSAN(g.Play.Rules(), p, word)
	if err != nil {
		return false, fmt.Errorf("move %s %.20s: %w", moveNumber(p), printable(word), err)
	}
	return false, g.Play.Play(m)
}
