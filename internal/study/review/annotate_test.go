package review

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/base/notice"
	"conjure/internal/study/crew"
	"conjure/internal/study/gamefile"
	"conjure/search"
)

const scholar = `[White "Ann"] [Annotator "Bea"] {At the club.}
1. e4 {[%clk 0:05:00] Best by test.} (1. d4 d5) e5 $14 2. Bc4 Nc6 3. Qh5 Nf6 {Oh.} 4. Qxf7# 1-0 `

func annotate(ctx context.Context, t *testing.T, text string, threads int, progress func(int)) (string, error) {
	t.Helper()
	file, err := gamefile.Read("-", strings.NewReader(text), nil, notice.Sink{})
	require.NoError(t, err)
	engines, err := crew.New(threads)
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
