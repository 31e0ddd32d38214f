package review

import (
	"cmp"
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/eval"
	"conjure/internal/base/notice"
	"conjure/internal/study/batch"
	"conjure/movegen/pgn"
	"conjure/search"
)

const scholar = `[White "Ann"] [Annotator "Bea"] {At the club.}
1. e4 {[%clk 0:05:00] Best by test.} (1. d4 d5) e5 $14 2. Bc4 Nc6 3. Qh5 Nf6 {Oh.} 4. Qxf7# 1-0 `

func annotate(ctx context.Context, t *testing.T, text string, threads int, progress func(int)) (string, error) {
	t.Helper()
	file, err := batch.ReadGames("-", strings.NewReader(text), nil, notice.Sink{})
	require.NoError(t, err)
	engines, err := batch.NewPool(threads)
	require.NoError(t, err)
	var out strings.Builder
	_, err = Annotate(ctx, engines, file, search.Limits{Nodes: 10_000}, &out, progress)
	return strings.Join(strings.Fields(out.String()), " "), err
}

func TestAnnotatingAddsVerdictsAndKeepsWhatWasThere(t *testing.T) {
	text, err := annotate(t.Context(), t, scholar, 1, func(int) {})
	require.NoError(t, err)
	for _, part := range []string{`[Annotator "Bea"]`, "{At the club. [%eval", "{[%clk 0:05:00] Best by test. [%eval", "(1. d4 d5)", "e5 $14", "4. Qxf7# 1-0"} {
		assert.Contains(t, text, part)
	}
	assert.Regexp(t, `3\.\.\. Nf6\?\? \{Oh\. \[%eval #1\] Blunder\. \S+ was better\.\} \(3\.\.\. \S+ 4\. `, text)
	assert.Regexp(t, `\[WhiteAccuracy "[89]\d\.\d"\] \[BlackAccuracy "[4-7]\d\.\d"\]`, text)
	again, err := annotate(t.Context(), t, text, 2, func(int) {})
	require.NoError(t, err)
	assert.Equal(t, text, again)
}

func TestAPersonsJudgementStaysAndAnEarlierReviewsGoes(t *testing.T) {
	text, err := annotate(t.Context(), t, "1. e4?? {Blunder. a3 was better.} e5 2. Bc4 Nc6 3. Qh5 Nf6!? 4. Qxf7# 1-0", 1, func(int) {})
	require.NoError(t, err)
	assert.Regexp(t, `1\. e4 \{\[%eval [-.\d]+\]\} .* Nf6!\? \{\[%eval #1\] Blunder`, text)
}

func TestAnInterruptedGameIsWrittenWithTheVerdictsSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	long := "1. e4 e5 " + strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 100) + "d4 *"
	text, err := annotate(ctx, t, long+scholar, 1, func(int) { cancel() })
	require.ErrorIs(t, err, context.Canceled)
	assert.Contains(t, text, "1. e4 {[%eval")
	assert.True(t, strings.HasSuffix(text, "202. d4 *"), text)
	assert.NotContains(t, text, "Accuracy")
}

func TestAPersonsGlyphOutlivesTheVerdictThatAgreedWithIt(t *testing.T) {
	text, err := annotate(t.Context(), t, "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6?? 4. Qxf7# 1-0", 1, func(int) {})
	require.NoError(t, err)
	require.Regexp(t, `Nf6\?\? \{\[%eval #1\] Blunder, as marked\. \S+ was better\.\}`, text)
	again, err := annotate(t.Context(), t, text, 1, func(int) {})
	require.NoError(t, err)
	assert.Equal(t, text, again)

	text, err = annotate(t.Context(), t, "1. e4?! {Inaccuracy, as marked. a3 was better.} *", 1, func(int) {})
	require.NoError(t, err)
	assert.Regexp(t, `1\. e4\?! \{\[%eval [-.\d]+\]\} \*`, text)
}

func TestNoPositionScoresBelowWhatItsMoveReaches(t *testing.T) {
	const mate = "45. Kxf7 Kh8 46. g5 Kh7 47. g6+ Kh8 48. Be5# 1-0"
	text, err := annotate(t.Context(), t, `[FEN "8/4Kp1k/8/8/5BPP/8/8/8 w - - 1 45"] `+mate, 1, func(int) {})
	require.NoError(t, err)
	assert.Contains(t, text, "{[%eval #4]} 45. Kxf7 {[%eval #3]}")

	// The game is long enough to be shared among several searches.
	text, err = annotate(t.Context(), t, "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5 "+
		"10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 *", 2, func(int) {})
	require.NoError(t, err)
	for game, err := range pgn.Read(strings.NewReader(text), nil) {
		require.NoError(t, err)
		forMover := func(n *pgn.Node, sign int) int {
			e, ok := n.Eval()
			require.True(t, ok)
			return sign * (e.Centipawns + cmp.Compare(e.Mate, 0)*int(eval.MaxStatic))
		}
		for n := range game.MainLine() {
			sign := 2*int(n.Position().SideToMove()) - 1
			assert.GreaterOrEqual(t, forMover(n.Parent(), sign), forMover(n, sign), n.SAN())
		}
	}
}

func TestANullMoveIsKeptAndNotJudged(t *testing.T) {
	text, err := annotate(t.Context(), t, "1. e4 e5 2. Bc4 Z0 3. Qh5 Z0 4. a3 *", 1, func(int) {})
	require.NoError(t, err)
	assert.Regexp(t, `2\.\.\. -- \{\[%eval [-.\d]+\]\} 3\. Qh5.* 3\.\.\. -- \{\[%eval #1\]\} 4\. a3\?\? .*\(4\. Qxf7#\)`, text)
}
