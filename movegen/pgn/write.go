package pgn

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"conjure/board"
	"conjure/movegen"
)

// lineWidth is the most that the standard's export format allows.
const lineWidth = 79

// String returns the game in export format, ending in an empty line so that
// games can follow each other. The seven required tags come first, with "?"
// where unknown. Variant, SetUp and FEN are always taken from Play.
func (g *Game) String() string {
	var text strings.Builder
	for _, tag := range g.header() {
		fmt.Fprintf(&text, "[%s \"%s\"]\n", strings.Map(tagNameRune, tag.Name), escapeTag(tag.Value))
	}
	text.WriteByte('\n')
	wrap(&text, g.movetext())
	text.WriteString("\n\n")
	return text.String()
}

func (g *Game) header() []Tag {
	tags := []Tag{{"Event", "?"}, {"Site", "?"}, {"Date", "????.??.??"}, {"Round", "?"}, {"White", "?"}, {"Black", "?"}}
	for i, tag := range tags {
		tags[i].Value = cmp.Or(g.Tag(tag.Name), tag.Value)
	}
	rules := g.Play.Rules()
	tags = append(tags, Tag{"Result", g.Result()}, Tag{"Variant", rules.Name()})
	position := []Tag{{"SetUp", "1"}, {"FEN", movegen.FormatFEN(rules, g.Play.Start())}}
	derived := slices.Concat(tags, position)
	// Other programs know only the orthodox start.
	if position[1].Value != movegen.Chess().StartFEN() || rules != movegen.Chess() {
		tags = append(tags, position...)
	}
	for _, tag := range g.Tags {
		if !slices.ContainsFunc(derived, func(other Tag) bool { return strings.EqualFold(other.Name, tag.Name) }) {
			tags = append(tags, tag)
		}
	}
	return tags
}

func tagNameRune(c rune) rune {
	if isTagNameRune(c) {
		return c
	}
	return '_'
}

var tagEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func escapeTag(value string) string { return tagEscapes.Replace(printable(value)) }

func printable(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, text)
}

// movetext returns the words that follow the header.
func (g *Game) movetext() []string {
	words := commentWords(g.Comments[0])
	p, moves, needsNumber := g.Play.Start(), g.Play.Moves(), true
	for i, text := range FormatMoves(g.Play) {
		if needsNumber || p.SideToMove() == board.White {
			text = moveNumber(p) + " " + text
		}
		comment := commentWords(g.Comments[i+1])
		words, needsNumber = append(append(words, text), comment...), len(comment) > 0
		g.Play.Rules().Play(p, p, moves[i])
	}
	return append(words, g.Result())
}

// commentWords returns a comment in braces, in one piece if it fits a line.
func commentWords(comment string) []string {
	words := strings.Fields(printable(strings.ReplaceAll(comment, "}", ")")))
	if len(words) == 0 {
		return nil
	}
	whole := "{" + strings.Join(words, " ") + "}"
	if len(whole) <= lineWidth {
		return []string{whole}
	}
	return strings.Fields(whole)
}

func wrap(text *strings.Builder, words []string) {
	width := 0
	for i, word := range words {
		// At the start of a line, some readers take these for a tag or an escape.
		mayStartLine := word[0] != '[' && word[0] != '%'
		switch {
		case i == 0:
		case width+1+len(word) > lineWidth && mayStartLine:
			text.WriteByte('\n')
			width = 0
		default:
			text.WriteByte(' ')
			width++
		}
		text.WriteString(word)
		width += len(word)
	}
}
