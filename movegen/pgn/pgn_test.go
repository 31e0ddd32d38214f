package pgn

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/movegen"
)

func readAll(text io.Reader) (games []*Game, err error) {
	for g, err := range Read(text, nil) {
		if err != nil {
			return games, err
		}
		games = append(games, g)
	}
	return games, nil
}

func read(t *testing.T, text string) []*Game {
	t.Helper()
	games, err := readAll(strings.NewReader(text))
	require.NoError(t, err, text)
	return games
}

func mainLine(g *Game) string {
	var moves []string
	for n := range g.MainLine() {
		moves = append(moves, n.SAN())
	}
	return strings.Join(moves, " ")
}

// movetextOf returns what a game writes after its header, on one line.
func movetextOf(g *Game) string {
	_, text, _ := strings.Cut(g.String(), "\n\n")
	return oneSpaced(text)
}

func TestWrite(t *testing.T) {
	play, err := movegen.NewGameFromFEN(movegen.Chess(), "4k3/8/8/8/8/8/4P3/4K3 b - - 0 7")
	require.NoError(t, err)
	require.NoError(t, play.PlayText("e8e7", "e2e4", "e7e6"))
	g := NewGame(play)
	g.SetTag("Termination", "time forfeit")
	g.SetTag("White", "a \"b\"\\\n[c]")
	g.SetTag("Result", "0-1")
	g.End().Parent().SetComment("best} 1-0 {")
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
	assert.Equal(t, "{x} 1. d4 {y z} *", movetextOf(games[2]))
	assert.Equal(t, "1/2-1/2", games[3].Result())
	assert.Empty(t, read(t, " \n"))
}

func TestReadJoinsAnyNumberOfComments(t *testing.T) {
	const count = 200_000
	assert.Len(t, read(t, "1. e4 "+strings.Repeat("{a} ! ", count))[0].End().Comment(), 2*count-1)
}

func TestAGameTakesAnyNumberOfTags(t *testing.T) {
	const count = 300_000
	g := NewGame(movegen.NewGame(movegen.Chess()))
	for i := range count {
		g.SetTag(fmt.Sprint("Tag", i), "first")
	}
	g.SetTag("TAG7", "second")
	assert.Equal(t, "second", g.Tag("tag7"))
	assert.Equal(t, count-1, strings.Count(g.String(), `"first"`))
}

func TestReadErrorsNameThePlace(t *testing.T) {
	for text, want := range map[string]string{
		"1. e4 *\n\n1. e4 e5\n2. Nf3 Nf3 *": "game 2, line 4: move 2... Nf3: no legal move fits",
		"1. e4\n{never":                     "game 1, line 2: a comment is never closed",
		"1. e4 (1. d4":                      "game 1, line 1: a variation before move 1 is never closed",
		"1. e4 )":                           "closes no variation",
		"[1. e4 e5]":                        "game 1, line 1: a tag must look like",
		"[Event \"x\n[Site \"y\"]":          "a tag must look like",
		"[Variant \"atomic\"]":              "atomic",
		"* [FEN \"8/8\"]":                   "game 2, line 1: bad FEN",
		strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", maxMoves/4+1): "more than 200000 moves",
		manyTags(maxTags + 1):                            "more than 1000 tags",
		"1. e4 f6 2. Qh5+ --":                            "move 2... --",
		"{" + strings.Repeat("x", 2*maxTextLength):       "longer than",
	} {
		_, err := readAll(strings.NewReader(text))
		assert.ErrorContains(t, err, want)
	}
}

func manyTags(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "[T%d \"x\"]\n", i)
	}
	return text.String()
}

func TestErrorsCanBeToldApart(t *testing.T) {
	for text, kind := range map[string]error{
		"[FEN \"8/8\"]\n[A \"b\"] *":       movegen.ErrBadFEN,
		"[Variant \"shogi\"]\n[A \"b\"] *": movegen.ErrUnknownVariant,
		"1. e5\n*":                         movegen.ErrIllegalMove,
	} {
		games, err := readAll(strings.NewReader("1. e4 *\n\n" + text))
		assert.Len(t, games, 1, "the games before a fault are delivered")
		require.ErrorIs(t, err, kind)
		var fault *Error
		require.ErrorAs(t, err, &fault)
		assert.Equal(t, [2]int{2, 3}, [2]int{fault.Game, fault.Line}, text)
	}
}

func TestStringsThatAreNotUTF8AreWindows1252(t *testing.T) {
	g := read(t, "[White \"\x8aimon\x92s\"]\n[Black \"Šimon’s\"]\n1. e4 {5 \x80} *")[0]
	assert.Equal(t, []string{"Šimon’s", "Šimon’s", "5 €"}, []string{g.Tag("White"), g.Tag("Black"), g.End().Comment()})
}

// endless is a text that repeats for ever.
type endless struct {
	text string
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.read%len(e.text):])
	e.read += n
	return n, nil
}

func TestReadStreams(t *testing.T) {
	source := &endless{text: "[Event \"x\"]\n1. e4 e5 *\n"}
	games := Read(source, nil)
	assert.Zero(t, source.read)
	for range 3 { // each loop goes on where the last one stopped
		for g, err := range games {
			require.NoError(t, err)
			assert.Equal(t, "e4 e5", mainLine(g))
			break
		}
	}
	assert.Less(t, source.read, 1<<14)
}

func TestReadReportsAFailingSource(t *testing.T) {
	broken := errors.New("broken")
	_, err := readAll(io.MultiReader(strings.NewReader("1. e4 "), iotest.ErrReader(broken)))
	assert.ErrorIs(t, err, broken)
}

func FuzzRead(f *testing.F) {
	for _, text := range untidy {
		f.Add(text)
	}
	f.Add(annotated)
	f.Add("[Event Training][Result \"0-0\"]\n\n[Event 'b'] 1. e4 Z0 {[%cal " + strings.Repeat("Ga1a2,", 20) + "Ra1a2][%evp " +
		strings.Repeat("1,", 50) + "1]} 0-0")
	f.Add("1. e4 (1. e5 (1. d4) x) (1. d4 -- 2. c4) (e4) *")
	f.Add(`[Variant "creation"] 1. N@f3 K@e8 *`)
	f.Fuzz(func(t *testing.T, text string) {
		games, _ := readAll(strings.NewReader(text))
		for _, g := range games {
			back := read(t, g.String())
			require.Len(t, back, 1)
			assert.Equal(t, g.String(), back[0].String())
		}
	})
}
