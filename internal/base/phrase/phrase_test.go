package phrase

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
)

func TestSafe(t *testing.T) {
	const harmless = "Šimon’s\u00a0“x” می\u200cخواهم 👩\u200d💻 \ue024"
	for text, want := range map[string]string{
		harmless:                   harmless,
		"a\r\nb\tc\u2028d\u0085e":  "a  b c d e",
		"\x1b[2J\x00\u009b":        "?[2J??",
		"a\u202eb\u2067c\xff\xfed": "a?b?c?d",
	} {
		assert.Equal(t, want, Safe(text))
	}
}

func TestQuote(t *testing.T) {
	assert.Equal(t, `"chess\u200b \"b\""`, Quote("chess\u200b\n\"b\""))
	assert.Equal(t, `"x`+strings.Repeat("é", 29)+`..."`, Quote("x"+strings.Repeat("é", 99)), "no character is cut in two")
}

func TestSeries(t *testing.T) {
	for want, words := range map[string][]string{"": nil, "a": {"a"}, "a or b": {"a", "b"}, "a, b or c": {"a", "b", "c"}} {
		assert.Equal(t, want, Series(words, "or"))
	}
}

func FuzzSafe(f *testing.F) {
	f.Add("a\x1b\u202e\xff\n")
	f.Fuzz(func(t *testing.T, text string) {
		safe := Safe(text)
		assert.True(t, utf8.ValidString(safe) && !strings.ContainsFunc(safe, unicode.IsControl))
		assert.Equal(t, safe, Safe(safe))
	})
}

func TestDifference(t *testing.T) {
	assert.Empty(t, Difference("a; b", "a; b"))
	assert.Equal(t, "\n  there: b 1\n  here:  b 2", Difference("a; b 1; c", "a; b 2; c"))
	assert.Equal(t, "\n  there: nothing of the kind\n  here:  b", Difference("a", "a; b"))
	assert.Equal(t, "\n  there: a; b\n  here:  b; a", Difference("a; b", "b; a"))
	assert.Less(t, len(Difference(strings.Repeat("x", 1<<20), "y")), 400)
}
