package pgn

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/movegen"
)

// outline returns the moves of each game, or the place of its fault.
func outline(o Options, text string) string {
	var games []string
	for g, err := range o.Read(strings.NewReader(text)) {
		if fault, ok := errors.AsType[*Error](err); ok {
			games = append(games, fmt.Sprintf("game %d line %d", fault.Game, fault.Line))
			continue
		}
		games = append(games, strings.Join(movegen.FormatMoves(g.Rules(), g.End().Game().Moves()), " "))
	}
	return strings.Join(games, " | ")
}

func TestAGameEndsWhereTheNumbersStartAgain(t *testing.T) {
	const ending = "[FEN \"7k/8/8/8/8/8/8/KR6 w - - 0 30\"]\n"
	for text, want := range map[string]string{
		"1. e4 e5\n1. d4 d5\n":                          "e2e4 e7e5 | d2d4 d7d5",
		"1.e4\n1.d4\n1.c4 c5 2.Nf3 1.g3":                "e2e4 | d2d4 | c2c4 c7c5 g1f3 | g2g3",
		"1. e4 {best}\n1... e5 (1... c5) 2. Nf3":        "e2e4 e7e5 g1f3",
		"1. e4\n1. ... e5":                              "e2e4 e7e5",
		"1. e4\n1. e5":                                  "e2e4 e7e5",
		"1. e4 (1. d4 d5) e5 2. Nf3 2. Nc6":             "e2e4 e7e5 g1f3 b8c6",
		ending + "30. Rb7 Kg8\n30. Rb8+\n1. e4":         "b1b7 h8g8 | b1b8 | e2e4",
		"[Variant \"creation\"]\n1. N@f3 P@e5\n1. P@e4": "N@f3 P@e5 | P@e4",
	} {
		assert.Equal(t, want, outline(Options{}, text), text)
	}
}

func TestADiagramWithoutMovesIsAGameOfItsOwn(t *testing.T) {
	const diagram, other = "7k/8/8/8/8/8/8/KR6 w - - 0 1", "7k/8/8/8/8/8/8/KQ6 w - - 0 1"
	const first, second = `[FEN "` + diagram + `"]`, `[FEN "` + other + `"]`
	for _, text := range []string{
		`[Event ""]` + first + "{Why?}\n" + `[Event ""]` + second,
		`[Event ""]` + "\n" + first + "\n\n{Why?}\n\n" + `[event ""]` + "\n" + second,
		first + "{Why?}" + second,
		`[White "a"]` + first + "\n{Why?}\n\n" + `[Event "b"]` + "\n" + second,
	} {
		games := read(t, text+"\n1. Qb8+ *")
		require.Len(t, games, 2, text)
		assert.Equal(t, []string{diagram, "Why?", ""}, []string{games[0].End().Game().FEN(), games[0].Root().Comment(), games[0].Tag("Event")}, text)
		assert.Equal(t, []string{other, "Qb8+", ""}, []string{games[1].Tag("FEN"), games[1].End().SAN(), games[1].Tag("White")}, text)
	}
}

func TestADoubleForfeitIsNeverCastling(t *testing.T) {
	const forfeit, ready = "[Result \"0-0\"]\n", "[FEN \"4k2r/8/8/8/8/8/8/4K2R w Kk - 0 1\"]\n"
	for text, want := range map[string]string{
		forfeit + "0-0":                         "",
		forfeit + ready + "0–0 {both absent}":   "",
		forfeit + ready + "1. Rh2 0-0":          "h1h2",
		forfeit + ready + "1. Rh2 0-0 2. Rh3 *": "h1h2 e8g8 h2h3",
		forfeit + ready + "1. 0-0":              "e1g1",
	} {
		assert.Equal(t, want+" | e2e4", outline(Options{}, text+"\n\n[Event \"next\"]\n1. e4 *"), text)
		g := read(t, text)[0]
		assert.Equal(t, DoubleForfeit, g.Result())
		assert.Equal(t, g.String(), read(t, g.String())[0].String())
		assert.Contains(t, g.String(), forfeit)
	}
	assert.Equal(t, "h1h2 e8g8", outline(Options{}, ready+"1. Rh2 0-0"))
}

func TestEnPassantInAnySpelling(t *testing.T) {
	for _, mark := range []string{" ep", "ep", " e.p.", "e.p", " e. p.", " EP", " (ep)", "(e.p.)", " e.p.!", "! ep", " en passant", " e/p"} {
		assert.Equal(t, "d2d4 h7h6 d4d5 c7c5 d5c6 b8c6", outline(Options{}, "1. d4 h6 2. d5 c5 3. dxc6"+mark+" Nxc6 *"), mark)
	}
}

func TestTagsAsPeopleSaveThem(t *testing.T) {
	for tag, want := range map[string]string{
		"[\tWhite\u00A0\"a b\"\u3000]":               "a b",
		"[\nWhite\n\"a b\"\n]":                       "a b",
		"[White \"a\r\nb\"]":                         "a b",
		"[Wh\u200Bite\v\"a\"\f]":                     "a",
		"[White\xA0\"\x8Aimon\x92s\"]":               "Šimon’s",
		"[White \x93\xC9mile\x94]":                   "Émile",
		`[White "“x”]"]`:                             "“x”]",
		`[White "a\"] b"]`:                           `a"] b`,
		`[White “a”] [Black "b"]`:                    "a",
		`[White "C:\"]`:                              `C:\`,
		`[White Elo "2000"][White "a"]`:              "a",
		`[White Training]`:                           "Training",
		`[White O'Hara, J. (1900) [IRL] ] [Black b]`: "O'Hara, J. (1900) [IRL]",
		`[White 'a b']`:                              "a b",
		`[Site "x"][White "b"][White "a"]`:           "a",
	} {
		games := 0
		for g, err := range Read(strings.NewReader(tag+"\n[Result \" 1 - 0\"]\n[Variant \"\u00A0Standard \"]\n\n1. e4"), nil) {
			require.NoError(t, err, tag)
			assert.Equal(t, [2]string{want, "1-0"}, [2]string{g.Tag("White"), g.Result()})
			games++
		}
		assert.Equal(t, 1, games, tag)
	}
}

func TestWhatIsCutOffIsNotJudged(t *testing.T) {
	const book = "1. e4 e5 2. -- Ke3 (2... ?? (junk) 1-0) *\n1. d4 d5 2. Qh8\n1. c4\n[Event \"x\"]\n1. f4 Ke3 *"
	assert.Equal(t, "e2e4 e7e5 | d2d4 d7d5 | c2c4 | game 4 line 5", outline(Options{Cut: true, Plies: 2}, book))
	assert.Equal(t, "e2e4 | d2d4 | c2c4 | f2f4", outline(Options{Cut: true, Plies: 1}, book))
	assert.Equal(t, " |  |  | ", outline(Options{Cut: true}, book))
}

func TestAFaultCostsOnlyItsGame(t *testing.T) {
	const good = "[Event \"g\"]\n[White \"w\"]\n\n1. e4 *\n"
	for bad, line := range map[string]int{
		"[Event \"b\"]\n1. e5 e4 (1... 1-0) *\n":           6,
		"[Event \"b\n[White \"w\"]\n1. e4 *\n":             5,
		"[Event \"b\"]\n[White]\n[Black \"b\"]\n1. e4\n":   6,
		"[Event \"b\"]\n[Variant \"shogi\"]\n1. P7f 1-0\n": 6,
		"[Event \"b\"]\n[FEN \"8\"]\n1. e4 *\n":            6,
		"[Event \"b\"]\n1. e4 {never closed *\n":           6,
		"[Event \"b\"]\n1. e4 ) e5 *\n":                    6,
	} {
		text, want := good+bad+good+"{}", fmt.Sprint("e2e4 | game 2 line ", line)
		assert.Equal(t, want+" | e2e4", outline(Options{KeepGoing: true}, text), bad)
		assert.Equal(t, want, outline(Options{}, text), bad)
	}
	assert.Equal(t, "e2e4 | game 2 line 2 | d2d4", outline(Options{KeepGoing: true}, "1. e4\n1. Ke2 e5 2. a3\n1. d4"))
}

func FuzzOptions(f *testing.F) {
	f.Add("[Event \"b\n1. e4 {x\n[Event \"“c”]\"]\n1. e4 (1. d4 ep) 1. Ke3 ) 1. d4 [", 1)
	f.Fuzz(func(t *testing.T, text string, plies int) {
		strict := outline(Options{}, text)
		require.True(t, strings.HasPrefix(outline(Options{KeepGoing: true}, text), strict))
		require.LessOrEqual(t, strings.Count(outline(Options{KeepGoing: true, Cut: true, Plies: plies}, text), "|"), len(text))
	})
}
