package pgn

import (
	"strings"

	"conjure/movegen/internal/notation"
)

const (
	// lineWidth is the most that the standard's export format allows.
	lineWidth = 79
	// longestCommand is the longest command that fits a line together with the brackets of a comment and of a variation.
	longestCommand = lineWidth - len("({})")
)

var (
	// commentWord matches a word of a comment. The blanks within a command do not
	// end one, since many readers look for commands line by line.
	commentWord = notation.Pattern(`(?:\[%\w+ [^\[\]]{0,64}\]|\S)+`)
	// commandRun matches what [divideCommand] may have made of one command.
	commandRun = notation.Pattern(`\[%cal [^\[\]]*\](?: \[%cal [^\[\]]*\])*|\[%csl [^\[\]]*\](?: \[%csl [^\[\]]*\])*|\[%\w+ [^\[\]]*\]`)
)

// commentWords returns a comment in braces, as words that no line end may divide.
func commentWords(comment string) (words []string) {
	if len(comment)+len("{}") <= lineWidth {
		return []string{"{" + comment + "}"}
	}
	for _, word := range commentWord().FindAllString(command().ReplaceAllStringFunc(comment, divideCommand), -1) {
		if len(word) > longestCommand { // perhaps commands without a space between them
			words = append(words, strings.Split(strings.ReplaceAll(word, "][%", "]\n[%"), "\n")...)
		} else {
			words = append(words, word)
		}
	}
	if len(words) == 0 {
		return nil
	}
	words[0] = "{" + words[0]
	words[len(words)-1] += "}"
	return words
}

// divideCommand lets a command with a long list be broken across lines. A list of arrows or squares becomes several
// commands, which mean the same to any reader. Any other list gets blanks after some of its commas.
func divideCommand(whole string) string {
	const longestList = 64 // as in commentWord
	opening, list, _ := strings.Cut(strings.TrimSuffix(whole, "]"), " ")
	if len(list) <= longestList || strings.Contains(list, " ") {
		return whole
	}
	separator := ", "
	if opening == "[%cal" || opening == "[%csl" {
		separator = "] " + opening + " "
	}
	var parts []string
	for len(list) > longestList {
		end := strings.LastIndexByte(list[:longestList+1], ',')
		if end <= 0 {
			break
		}
		parts, list = append(parts, list[:end]), list[end+1:]
	}
	return opening + " " + strings.Join(append(parts, list), separator) + "]"
}

// joinCommands undoes [divideCommand] in a comment. It leaves alone any text that divideCommand would not have produced.
func joinCommands(comment string) string {
	if len(comment) < longestCommand-len("[%cal ]") {
		return comment
	}
	return commandRun().ReplaceAllStringFunc(comment, func(run string) string {
		if joined := commandSeams.Replace(run); divideCommand(joined) == run {
			return joined
		}
		return run
	})
}

var commandSeams = strings.NewReplacer("] [%cal ", ",", "] [%csl ", ",", ", ", ",")

// wrap fills lines with words. Some readers take a line that begins with [ or % for a tag or an escape. Such a word occurs
// only in a comment, so if it has to begin a line, the comment is closed before the line break and opened again after it.
func wrap(text *strings.Builder, words []string) {
	mayStartLine := func(i int) bool { return i == len(words) || words[i][0] != '[' && words[i][0] != '%' }
	width := 0
	for i, word := range words {
		room := lineWidth
		if !mayStartLine(i + 1) {
			room -= len("}")
		}
		switch {
		case i == 0:
		case width+1+len(word) <= room:
			word = " " + word
		case mayStartLine(i):
			text.WriteByte('\n')
			width = 0
		default:
			text.WriteString("}\n")
			word, width = "{"+word, 0
		}
		text.WriteString(word)
		width += len(word)
	}
}
