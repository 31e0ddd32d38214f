package pgn

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/movegen"
)

func read(t *testing.T, text string) []*Game {
	t.Helper()
	games, err := ReadAll(strings.NewReader(text), movegen.Chess())
	require.NoError(t, err, text)
	return games
}

func mainLine(g *Game) string { return strings.Join(FormatMoves(g.Play), " ") }

func TestWrite(t *testing.T) {
	play, err := movegen.NewGameFromFEN(movegen.Chess(), "4k3/8/8/8/8/8/4P3/4K3 b - - 0 7")
	require.NoError(t, err)
	require.NoError(t, play.PlayText("e8e7", "e2e4", "e7e6"))
	g := &Game{Play: play, Tags: []Tag{{"Termination", "time forfeit"}, {"White", "a \"b\"\\\n[c]"}, {"Result", "0-1"}}}
	g.AddComment(2, "best} 1-0 {")
	assert.Equal(t, `[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "a \"b\"\\ [c]"]
[Black "?"]
[Result "0-1"]
[Variant "chess"]
[SetUp "1"]
[FEN "4k3/8/8/8/8/8/4P3/4K3 b - - 0 7"]
[Termination "time forfeit"]

7... Ke7 8. e4 {best) 1-0 {} 8... Ke6 0-1

`, g.String())
	assert.Equal(t, `a "b"\ [c]`, read(t, g.String())[0].Tag("white"))
}

func TestGamesRoundTrip(t *testing.T) {
	var text string
	var games []*Game
	for _, r := range allRules {
		for seed := range uint64(10) {
			g := &Game{Play: randomGame(t, r, seed)}
			g.AddComment(1, strings.Repeat("a long comment ", 9))
			games, text = append(games, g), text+g.String()
		}
	}
	back := read(t, text)
	require.Len(t, back, len(games))
	for i, g := range games {
		assert.Equal(t, g.Play.Moves(), back[i].Play.Moves())
		assert.Equal(t, g.Comments, back[i].Comments)
		assert.Equal(t, g.String(), back[i].String())
	}
	for line := range strings.Lines(text) {
		assert.True(t, len(line) <= lineWidth+1 || line[0] == '[', line)
	}
}

var untidy = []string{
	"1. e4 e5 2. Nf3 1-0",
	"1.e4 e5 2.Nf3 1–0",
	"1 e4 1. ... e5 2 . Nf3 1:0",
	"\uFEFF[Event \"x\"][Result \"1-0\"]\r\n\r\n\r\n1.\u00a0e4\t1…e5\r\n2. Nf3\x1a",
	"% escaped ( line\r[ variant  \"Standard\" ]\r1. e4 ; to the (end\re5 2. Nf3 1-0",
	"1. e4!?$1{a (}e5(1... c5 {)} (1... e6 *) 2. Nf3)+- 2. Nf3 N ± $14 1-0 {after}",
	"{about the file} [White \"the \"Rock\"\"] 1. e2-e4 e7e5 2. ♘f3 1-0",
}

func TestReadUntidyText(t *testing.T) {
	for _, text := range untidy {
		games := read(t, text)
		require.Len(t, games, 1, text)
		assert.Equal(t, "e4 e5 Nf3", mainLine(games[0]), text)
		assert.Equal(t, "1-0", games[0].Result(), text)
	}
}

func TestReadFindsWhereGamesEnd(t *testing.T) {
	games := read(t, "[Event \"a\"]\n\n[Event \"b\"]\n1. e4\n[White \"R\xe9ti\"]\n{x} 1. d4 {y} {z}* 1. c4 ½-½")
	require.Len(t, games, 4)
	for i, want := range []string{"", "e4", "d4", "c4"} {
		assert.Equal(t, want, mainLine(games[i]))
	}
	assert.Equal(t, "Réti", games[2].Tag("White"))
	assert.Equal(t, map[int]string{0: "x", 1: "y z"}, games[2].Comments)
	assert.Equal(t, "1/2-1/2", games[3].Result())
	assert.Empty(t, read(t, " \n"))
}

func TestReadJoinsAnyNumberOfComments(t *testing.T) {
	const count = 200_000
	assert.Len(t, read(t, "1. e4 "+strings.Repeat("{a} ! ", count))[0].Comments[1], 2*count-1)
}

func TestReadErrorsNameThePlace(t *testing.T) {
	for text, want := range map[string]string{
		"1. e4 *\n\n1. e4 e5\n2. Nf3 Nf3 *": "game 2, line 4: move 2... Nf3: no legal move fits",
		"1. e4\n{never":                     "game 1, line 2: a comment is never closed",
		"1. e4 (1. d4":                      "game 1, line 1: a variation before move 1 is never closed",
		"1. e4 )":                           "closes no variation",
		"[Event x]":                         "game 1, line 1: a tag must look like",
		"[Event \"x\n\"]":                   "a tag must look like",
		"[Variant \"atomic\"]":              "atomic",
		"* [FEN \"8/8\"]":                   "game 2: bad FEN",
		"{" + strings.Repeat("x", 2*maxTextLength): "longer than",
	} {
		_, err := ReadAll(strings.NewReader(text), movegen.Chess())
		assert.ErrorContains(t, err, want)
	}
}

func TestReadReportsAFailingSource(t *testing.T) {
	broken := errors.New("broken")
	_, err := ReadAll(io.MultiReader(strings.NewReader("1. e4 "), iotest.ErrReader(broken)), movegen.Chess())
	assert.ErrorIs(t, err, broken)
}

func FuzzRead(f *testing.F) {
	for _, text := range untidy {
		f.Add(text)
	}
	f.Add(`[Variant "creation"] 1. N@f3 K@e8 *`)
	f.Fuzz(func(t *testing.T, text string) {
		games, _ := ReadAll(strings.NewReader(text), movegen.Chess())
		for _, g := range games {
			back := read(t, g.String())
			require.Len(t, back, 1)
			assert.Equal(t, g.String(), back[0].String())
		}
	})
}
