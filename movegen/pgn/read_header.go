package pgn

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// maxTags bounds a game's header.
const maxTags = 1000

// identifyingTags are those that no game has twice, in lower case.
var identifyingTags = []string{"event", "site", "date", "round", "white", "black", "result", "fen"}

// header is what comes before a game's moves.
type header struct {
	Game
	lines    map[string]int // of the tags, by their names in lower case
	comments []string       // after the last tag
}

func (h *header) add(t tag, line int) {
	h.SetTag(t.name, t.value)
	h.lines[strings.ToLower(t.name)] = line
}

// placedTag is a tag with its line number and the comments before it.
type placedTag struct {
	tag
	line       int
	afterBlank bool // an empty line comes before it
	comments   []string
}

// readHeader reads a game's tags, and returns the first error. With KeepGoing it reads on to the end of the header after an
// error.
func (r *reader) readHeader(h *header) (fault error) {
	tags := r.early
	if r.early = nil; len(tags) > 0 {
		h.line = tags[0].line
	}
	defer func() {
		for _, t := range tags {
			h.add(t.tag, t.line)
		}
	}()
	for ; fault == nil || r.KeepGoing && r.scanner.readErr == nil; r.taken = true {
		err := r.peek()
		if r.token.kind != commentToken {
			h.line = cmp.Or(h.line, r.token.line)
		}
		switch {
		case err != nil:
			fault = cmp.Or(fault, r.placed(err))
		case r.token.kind == commentToken:
			h.comments = append(h.comments, r.token.text)
		case r.token.kind != tagToken:
			return fault
		default:
			// Comments before a tag are about the file, unless the tag begins another game.
			tags, h.comments = append(tags, placedTag{tag{r.token.name, r.token.text}, r.token.line, r.token.afterBlank, h.comments}), nil
			if next := nextHeader(tags); next > 0 {
				tags, r.early, h.comments = tags[:next], tags[next:len(tags)-1], tags[next].comments
				return fault
			}
			if len(tags) > maxTags {
				tags, fault = tags[:maxTags], cmp.Or(fault, r.placed(fmt.Errorf("there are more than %d tags", maxTags)))
			}
		}
	}
	return fault
}

// nextHeader checks whether the last tag repeats an identifying tag, and so belongs to another game. It returns the index of
// that game's first tag, or else 0. The game begins after the last empty line between the two tags. If there is no such
// line, it begins at the repeated tag, provided that this is Event or repeats the header's first tag.
func nextHeader(tags []placedTag) int {
	last := len(tags) - 1
	name := strings.ToLower(tags[last].name)
	if !slices.Contains(identifyingTags, name) {
		return 0
	}
	earlier := slices.IndexFunc(tags[:last], func(t placedTag) bool { return strings.EqualFold(t.name, name) })
	if earlier < 0 {
		return 0
	}
	for i := last; i > earlier; i-- {
		if tags[i].afterBlank {
			return i
		}
	}
	if earlier == 0 || name == "event" {
		return last
	}
	return 0
}
