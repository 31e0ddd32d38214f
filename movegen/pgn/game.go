// Package pgn reads and writes games in Portable Game Notation, and moves in
// standard algebraic notation, both extended to all the variants.
package pgn

import (
	"fmt"
	"strings"

	"conjure/board"
	"conjure/movegen"
)

// Tag is one line of a game's header.
type Tag struct{ Name, Value string }

// Game is a game with its header and comments.
type Game struct {
	// Play is the start position and the main line.
	Play *movegen.Game
	// Tags hold the result too, which may differ from Play's: a game can end
	// by resignation or on time.
	Tags []Tag
	// Comments are keyed by the number of moves before them.
	Comments map[int]string
}

// Tag returns the value of the tag with that name in any case, or "".
func (g *Game) Tag(name string) string {
	for _, tag := range g.Tags {
		if strings.EqualFold(tag.Name, name) {
			return tag.Value
		}
	}
	return ""
}

// SetTag replaces or adds a tag.
func (g *Game) SetTag(name, value string) {
	for i, tag := range g.Tags {
		if strings.EqualFold(tag.Name, name) {
			g.Tags[i].Value = value
			return
		}
	}
	g.Tags = append(g.Tags, Tag{name, value})
}

// AddComment adds to the comment that follows the given number of moves.
func (g *Game) AddComment(ply int, text string) {
	if text = strings.Join(strings.Fields(g.Comments[ply]+" "+text), " "); text == "" {
		return
	}
	if g.Comments == nil {
		g.Comments = map[int]string{}
	}
	g.Comments[ply] = text
}

// Result returns "1-0", "0-1", "1/2-1/2" or "*": the Result tag if that is one
// of them, and otherwise what the rules say.
func (g *Game) Result() string {
	if result, ok := parseResult(g.Tag("Result")); ok {
		return result
	}
	return g.Play.Result().Score()
}

var resultSpellings = strings.NewReplacer("½", "1/2", "0.5", "1/2", "–", "-", "—", "-", "−", "-", ":", "-")

// parseResult returns the standard spelling of a game's result.
func parseResult(text string) (result string, ok bool) {
	switch text = resultSpellings.Replace(text); text {
	case "1-0", "0-1", "1/2-1/2", "*":
		return text, true
	case "1/2":
		return "1/2-1/2", true
	default:
		return "", false
	}
}

// moveNumber returns "12." for White's move or "12..." for Black's.
func moveNumber(p *board.Position) string {
	if p.SideToMove() == board.White {
		return fmt.Sprintf("%d.", p.MoveNumber())
	}
	return fmt.Sprintf("%d...", p.MoveNumber())
}
