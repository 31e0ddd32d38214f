package match

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/base/notice"
	"conjure/internal/testing/mockengine"
	"conjure/internal/testing/testenv"
	"conjure/movegen"
)

const (
	mateInOne = "6k1/5ppp/8/8/8/8/8/R3K3 w - - "
	mateInTwo = "7k/8/8/8/8/8/R7/1R2K3 w - - "
)

func solve(t *testing.T, e Engine, text string) (answers []Answer) {
	t.Helper()
	problems, err := ReadSuite(writeFile(t, "s.epd", []byte(text)), movegen.Chess(), notice.Sink{})
	require.NoError(t, err)
	conditions := Conditions{Rules: movegen.Chess(), Concurrency: 2, Patience: Patience{Timeout: time.Minute}}
	require.NoError(t, Solve(t.Context(), conditions, e, problems, func(a Answer) { answers = append(answers, a) }))
	return answers
}

func TestSuite(t *testing.T) {
	var solved []bool
	for _, a := range solve(t, Engine{Command: testenv.Conjure(t), Limits: Limits{Depth: 8}},
		mateInOne+"bm Ra7, Ra8#;\n"+mateInOne+"bm a1a7;\n"+mateInOne+"am Ra8;\n"+mateInOne+"am Ra7; dm 1;\n"+
			mateInTwo+"dm 1;\n"+mateInTwo+"dm 2;\n") {
		solved = append(solved, a.Solved)
	}
	assert.Equal(t, []bool{true, false, false, true, false, true}, solved)
}

func TestAFaultMissesOnePosition(t *testing.T) {
	answers := solve(t, mockMatch(t, 1, mockengine.Crash).Engines[0], mateInOne+"am Ra7;\n"+mateInOne+"am Ra7;\n"+mateInOne+`am Ra7; id "last";`)
	require.Len(t, answers, 3)
	assert.Equal(t, "last", answers[2].Name)
	assert.False(t, answers[2].Solved)
	assert.Contains(t, answers[2].Played, "crash")
}

func TestSuiteErrorsNameTheLine(t *testing.T) {
	for operations, want := range map[string]string{
		`id "x";`: "line 2: there is no bm, am or dm", "bm Qh5;": `line 2: bm: "Qh5": no legal move`, "am;": "names no move", "dm 0;": "line 2: dm:",
	} {
		_, err := ReadSuite(writeFile(t, "s.epd", []byte("\n"+mateInOne+operations)), movegen.Chess(), notice.Sink{})
		assert.ErrorContains(t, err, want)
	}
}

func TestDemandsAsCollectionsWriteThem(t *testing.T) {
	const enPassant, doomed = "5K2/8/2qk4/2nPp3/3r4/6B1/B7/3R4 w - e6 ", "7k/R7/8/8/8/8/8/1R2K3 b - - "
	for line, want := range map[string]bool{
		mateInTwo + "bm #2": true, mateInTwo + "bm #1; 00:00;": false, mateInOne + "bm Ra8 +": true, mateInOne + "bm Ra7 Ra8 #;": true,
		mateInOne + "bm Ra7 #1;": false, doomed + "bm #-1;": true, doomed + "bm #1;": false,
		"k7/2P5/1K6/8/8/8/8/8 w - -0 1; bm c8 = Q + c8 = R + dm 1": true, enPassant + "am dxe6 e. p. Kg8 !;": false,
	} {
		assert.Equal(t, want, solve(t, Engine{Command: testenv.Conjure(t), Limits: Limits{Depth: 12}}, line)[0].Solved, line)
	}
}
