package perft

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/movegen"
	"conjure/movegen/epd"
)

const kings = "8/8/8/8/8/k7/8/K7 w - - 0 1"

func checkText(t *testing.T, suite string, maxNodes uint64) (checks []Check) {
	t.Helper()
	collect := func(c Check) { checks = append(checks, c) }
	require.NoError(t, CheckSuite(t.Context(), movegen.Chess(), strings.NewReader(suite), maxNodes, Options{}, collect))
	return checks
}

func TestSuiteReportsEachCount(t *testing.T) {
	checks := checkText(t, "\n"+kings+`; D0 1; d2 4; dm 3; D9 1,000,000; id "x"`, 4)
	assert.Equal(t, []Check{
		{Line: 2, ID: "x", FEN: kings, Depth: 0, Want: 1, Got: 1},
		{Line: 2, ID: "x", FEN: kings, Depth: 2, Want: 4, Got: 3},
		{Line: 2, ID: "x", FEN: kings, Depth: 9, Want: 1_000_000, Skipped: true},
	}, checks)
	for i, failed := range []bool{false, true, false} {
		assert.Equal(t, failed, checks[i].Failed())
	}
}

func TestSuiteGoesOnAfterAFaultyLine(t *testing.T) {
	for line, want := range map[string]string{
		"8/8 w ;D1 1":            "bad FEN",
		kings:                    "there is no count",
		kings + ";D1":            `one count after D1, found ""`,
		kings + ";D1 -1":         `one count after D1, found "-1"`,
		kings + ";D1 1,5":        `one count after D1, found "1,5"`,
		kings + ";D1 1 D2 3":     `one count after D1, found "1 D2 3"`,
		kings + ";D1 1 ;D101 1":  `"D101" names no depth`,
		kings + ";D1 1 ;D2:3":    `"D2:3" names no depth`,
		kings + ";D1 1 ;D 2 100": `"D" names no depth`,
	} {
		checks := checkText(t, line+"\n"+kings+";D1 1", 0)
		require.Len(t, checks, 2, line)
		assert.ErrorContains(t, checks[0].Err, want)
		assert.True(t, checks[0].Failed())
		assert.False(t, checks[1].Failed())
	}
}

func FuzzExpectations(f *testing.F) {
	f.Add("d3", "8,902")
	f.Add("d-1", "1")
	f.Fuzz(func(t *testing.T, code, operand string) {
		expected, err := expectations(Check{}, []epd.Operation{{Code: code, Operands: []string{operand}}})
		if err == nil {
			require.Len(t, expected, 1)
			require.NoError(t, checkRange("the depth", expected[0].Depth, MaxDepth))
		}
	})
}
