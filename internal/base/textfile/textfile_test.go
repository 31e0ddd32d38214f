package textfile

import (
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
)

func TestTidy(t *testing.T) {
	for saved, want := range map[string]string{
		"":                                       "",
		"\uFEFFa\r\n\r\nb\rc\n\uFEFFé\x1a":       "a\n\nb\nc\né",
		"ab\r\r\nc\x00\r\rd":                     "ab\nc\n\nd",
		"a\x00\r\x00\r\x00\n\x00":                "a\n",
		"R\xe9ti":                                "Réti",
		"\xff\xfea\x00\r\x00\n\x00=\xd8\x00\xde": "a\n😀",
		"\xfe\xff\x00a\x00\xe9":                  "aé",
		"a\x00b\x00":                             "ab",
		"\x00a\x00b":                             "ab",
	} {
		assert.Equal(t, want, string(Tidy([]byte(saved))), "%q", saved)
	}
}

func FuzzTidy(f *testing.F) {
	f.Add([]byte("\xff\xfe=\xd8\r\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		tidy := Tidy(data)
		assert.True(t, utf8.Valid(tidy))
		assert.NotContains(t, string(tidy), "\r")
	})
}
