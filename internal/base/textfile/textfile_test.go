package textfile

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// read returns the text of a file, which must not depend on how it arrives.
func read(t *testing.T, saved string) string {
	t.Helper()
	whole, err := io.ReadAll(NewReader(strings.NewReader(saved)))
	require.NoError(t, err)
	trickled, err := io.ReadAll(NewReader(iotest.OneByteReader(strings.NewReader(saved))))
	require.NoError(t, err)
	require.Equal(t, string(whole), string(trickled), "%q", saved)
	return string(whole)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for saved, want := range map[string]string{
		"":                                       "",
		"\uFEFFa\r\n\r\nb\rc\n\uFEFFé\x1a":       "a\n\nb\nc\né",
		"ab\r\r\nc\x00\r\rd\r":                   "ab\nc\n\nd\n",
		"R\xe9ti\xef":                            "R\xe9ti\xef",
		"\xff\xfea\x00\r\x00\n\x00=\xd8\x00\xde": "a\n😀",
		"\xfe\xff\x00a\x00\xe9":                  "aé",
		strings.Repeat("ab\r\n", 9999):           strings.Repeat("ab\n", 9999),
	} {
		assert.Equal(t, want, read(t, saved))
	}
}

func FuzzReader(f *testing.F) {
	f.Add("\xff\xfe=\xd8\r\x00")
	f.Fuzz(func(t *testing.T, saved string) {
		assert.False(t, strings.ContainsAny(read(t, saved), "\r\x00\x1a"))
	})
}
