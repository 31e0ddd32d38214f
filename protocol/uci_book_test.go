package protocol

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestABookPlaysTheBestMoveThatItsFileShows(t *testing.T) {
	const fen, searched = "6k1/5ppp/8/8/8/8/1Q3PPP/R5K1 w", ` nodes [1-9]`
	for moves, want := range map[string]string{
		"{[%eval #1]} 1. h3 {[%eval 25.0]} (1. Ra8#)":       "score mate 1 nodes 0 .* pv a1a8$",
		"1. h3 {[%eval #1]} (1. h3) (1. Ra8#)":              " nodes 0 .* pv a1a8$",
		"1. h3 {[%eval #5]} (1. h3) (1. h4 {[%eval #2]})":   "score cp 20000 nodes 0 .* pv h2h4$",
		"1. h3 {[%eval #-2]} (1. h3) (1. h4 {[%eval #-5]})": " nodes 0 .* pv h2h4$",
		"{[%eval 0.6]} 1. h3?! {[%eval 0.1]} (1. h4)":       " nodes 0 .* pv h2h4$",
		"1. h3?!":                              " nodes 0 .* pv h2h3$",
		"1. -- (1. --) (1. h4)":                " nodes 0 .* pv h2h4$",
		"{[%eval #1]} 1. h3 {[%eval 25.0]}":    searched,
		"{[%eval 9.0]} 1. Qxg7+ {[%eval 1.0]}": searched,
		"1. h3? (1. h3)":                       searched,
	} {
		path := filepath.Join(t.TempDir(), "book.pgn")
		require.NoError(t, os.WriteFile(path, []byte(`[FEN "`+fen+`"] `+moves+" *"), 0o600))
		assert.Regexp(t, want, lastInfo(t, "setoption name OwnBook value true", "setoption name BookFile value "+path, "position fen "+fen, "go depth 2"), moves)
	}
}

func TestABookServesForTheMirrorImagesOfItsPositions(t *testing.T) {
	path := filepath.Join(t.TempDir(), "book.pgn")
	require.NoError(t, os.WriteFile(path, []byte(`[Variant "chessfree60"] 1. K@b1,P@a2 K@a5,P@b5 2. Kc1 *`), 0o600))
	setup := []string{"setoption name UCI_Variant value chessfree60", "setoption name OwnBook value true", "setoption name BookFile value " + path}
	assert.Regexp(t, " nodes 0 .* pv K@e5,P@d5 d1c1$", lastInfo(t, append(setup, "position startpos moves K@d1,P@e2", "go depth 2")...))
}

func TestAPolyglotBookIsPlayedByItsWeights(t *testing.T) {
	const start = "\x46\x3b\x96\x18\x16\x91\xfc\x9c"
	path := filepath.Join(t.TempDir(), "book.bin")
	require.NoError(t, os.WriteFile(path, []byte(start+"\x03\x1c\x00\x00\x00\x00\x00\x00"+start+"\x02\x10\x00\x07\x00\x00\x00\x00"), 0o600))
	assert.Regexp(t, " nodes 0 .* pv a2a3$", lastInfo(t, "setoption name OwnBook value true", "setoption name BookFile value "+path, "go depth 2"))
	require.NoError(t, os.WriteFile(path, []byte("1. e4 *"), 0o600))
	assert.Contains(t, runUCI(t, "setoption name BookFile value "+path)[0], "is no Polyglot book: its 7 bytes")
}
