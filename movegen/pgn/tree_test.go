package pgn

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/movegen"
)

const annotated = `{Before it all} 1. e4! {[%clk 0:04:58.5] [%eval 0.31,18] [%cal Ge2e4] best by test} ({or} 1. d4 $14 d5 (1... Nf6?! 2. c4)
(1... f5) 2. c4) (1. c4) 1... e5 {[%eval #-3]} 2. Qh5?? ± N 1-0`

func TestATreeKeepsEverything(t *testing.T) {
	g := read(t, annotated)[0]
	assert.Equal(t, "{Before it all} 1. e4 $1 {[%clk 0:04:58.5] [%eval 0.31,18] [%cal Ge2e4] best by test} "+
		"({or} 1. d4 $14 d5 (1... Nf6 $6 2. c4) (1... f5) 2. c4) (1. c4) 1... e5 {[%eval #-3]} 2. Qh5 $4 $16 $146 1-0", movetextOf(g))
	assert.Empty(t, g.Faults())

	first := g.Root().Children()
	require.Len(t, first, 3)
	assert.Equal(t, []Glyph{Good}, first[0].Glyphs())
	assert.Equal(t, "or", first[1].Intro())
	assert.Equal(t, "rnbqkb1r/pppppppp/5n2/8/3P4/8/PPP1PPPP/RNBQKBNR w KQkq - 1 2", first[1].Children()[1].Game().FEN())
}

func TestClockCommand(t *testing.T) {
	n := read(t, "1. e4 *")[0].End()
	for comment, want := range map[string]time.Duration{
		"[%clk 1:02:03]": time.Hour + 123*time.Second, "a [%clk 4:59.5 ] b": 299500 * time.Millisecond, "[%emt 0:00:09] [%clk 0:00:07]": 7 * time.Second,
		"[%clk soon]": 0, "clk 0:00:07": 0, "[%clk 9999999999999:00:00]": 0,
	} {
		n.SetComment(comment)
		left, ok := n.Clock()
		assert.Equal(t, want, left, comment)
		assert.Equal(t, want != 0, ok, comment)
	}
	n.SetComment("a [%clk 0:00:01] b")
	n.SetClock(100*time.Second + 250*time.Millisecond)
	assert.Equal(t, "a [%clk 0:01:40.25] b", n.Comment())
	n.SetClock(-time.Second)
	assert.Equal(t, "a [%clk 0:00:00] b", n.Comment())
}

func TestEvalCommand(t *testing.T) {
	n := read(t, "1. e4 {good} *")[0].End()
	_, ok := n.Eval()
	assert.False(t, ok)
	for text, want := range map[string]Eval{"-0.35": {Centipawns: -35}, "0.00": {}, "#4": {Mate: 4}, "#-1,9": {Mate: -1, Depth: 9}} {
		n.SetEval(want)
		assert.Equal(t, "good [%eval "+text+"]", n.Comment())
		got, ok := n.Eval()
		assert.True(t, ok, text)
		assert.Equal(t, want, got)
	}
}

func TestAnUnplayableVariationBecomesAComment(t *testing.T) {
	g := read(t, "1. e4 (1. d4 d5\n2. Ke3 (2. c4) {why}) e5 *")[0]
	assert.Equal(t, "1. e4 (1. d4 d5 {( Ke3 ( 2. c4 ) why )}) 1... e5 *", movetextOf(g))
	require.Len(t, g.Faults(), 1)
	require.ErrorIs(t, g.Faults()[0], movegen.ErrIllegalMove)
	assert.ErrorContains(t, g.Faults()[0], "game 1, line 2: move 2. Ke3")
}

func TestAnyLineHoldsNullMoves(t *testing.T) {
	g := read(t, "1. d4 (1. e4 -- 2. c4) d5 2. c4 Z0 3. Nc3 *")[0]
	assert.Equal(t, "1. d4 (1. e4 -- 2. c4) 1... d5 2. c4 -- 3. Nc3 *", movetextOf(g))
	assert.True(t, g.End().Parent().IsNull())
	assert.Len(t, g.End().Game().Moves(), 1)
	_, err := g.End().Add(board.Pass)
	require.NoError(t, err)

	_, err = read(t, "1. e4 f6 2. Qh5+ *")[0].End().Add(board.Pass)
	require.ErrorIs(t, err, movegen.ErrIllegalMove)
	_, err = readAll(strings.NewReader("1. e4 f6 2. Qh5+ Z0 *"))
	assert.ErrorContains(t, err, "has no null move")
	assert.False(t, read(t, `[Variant "heaven"] [FEN "***k***/**1p1**/*5*/7/3P3/7/*5*/**3**/***K***[] w"] 1. -- *`)[0].End().IsNull(), "the rules force it")
}

// randomTree grows lines from random nodes, and annotates some of the moves.
func randomTree(t *testing.T, rules movegen.Rules, rng *rand.Rand) *Game {
	t.Helper()
	g := NewGame(movegen.NewGame(rules))
	nodes := []*Node{g.Root()}
	for range 12 {
		n := nodes[rng.IntN(len(nodes))]
		for game, plies := n.Game(), rng.IntN(40); plies > 0 && !game.Result().Over(); plies-- {
			moves := game.LegalMoves()
			m := moves[rng.IntN(len(moves))]
			require.NoError(t, game.Play(m))
			child, err := n.Add(m)
			require.NoError(t, err)
			if len(n.Children()) > 1 {
				child.SetIntro(strings.Repeat("instead ", rng.IntN(3)))
			}
			n, nodes = child, append(nodes, child)
			if rng.IntN(4) == 0 {
				n.SetComment(strings.Repeat("a (long) comment; ", rng.IntN(9)))
				n.SetClock(time.Duration(rng.IntN(1e7)) * time.Millisecond)
				n.SetEval(Eval{Centipawns: rng.IntN(999) - 500, Depth: rng.IntN(30)})
				n.SetGlyphs(Glyph(rng.IntN(256)), Dubious)
			}
		}
	}
	return g
}

func requireSameTree(t *testing.T, want, got *Node) {
	t.Helper()
	content := func(n *Node) []any {
		return []any{n.Move(), n.Position(), n.Intro(), n.Comment(), n.Glyphs(), len(n.Children())}
	}
	require.Equal(t, content(want), content(got))
	for i, child := range want.Children() {
		requireSameTree(t, child, got.Children()[i])
	}
}

func TestTreesRoundTrip(t *testing.T) {
	var text strings.Builder
	var games []*Game
	for _, rules := range movegen.Variants() {
		for seed := range uint64(10) {
			g := randomTree(t, rules, rand.New(rand.NewPCG(seed, 1)))
			games = append(games, g)
			text.WriteString(g.String())
		}
	}
	back := read(t, text.String())
	require.Len(t, back, len(games))
	for i, g := range games {
		requireSameTree(t, g.Root(), back[i].Root())
		assert.Equal(t, g.String(), back[i].String())
	}
	for line := range strings.Lines(text.String()) {
		assert.True(t, len(line) <= lineWidth+1 || line[0] == '[' && line[1] != '%', line)
	}
}
