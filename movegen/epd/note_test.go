package epd

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNotesAndMateMarks(t *testing.T) {
	const fen = "6k1/5ppp/8/8/8/8/8/R3K3 w - -"
	for tail, want := range map[string]string{
		"; 3 men against one":             "[]",
		`; 3 "men; bm Ra8`:                "[{bm [Ra8]}]",
		" (a rook up)":                    "[]",
		" (a (big) rook; up) bm Ra8;":     "[{bm [Ra8]}]",
		" bm Ra8 (easy); c0 (kept);":      "[{bm [Ra8]} {c0 [(kept)]}]",
		" bm #2":                          "[{bm [#2]}]",
		" bm #-1; 00:00; id x; # comment": "[{bm [#-1]} {id [x]}]",
		" bm Ra8 #; id x":                 "[{bm [Ra8 #]} {id [x]}]",
		" bm Ra8 #1;":                     "[{bm [Ra8 #1]}]",
		" bm Ra8 #12 in the book":         "[{bm [Ra8]}]",
		" bm Ra8+ dm 26":                  "[{bm [Ra8+]} {dm [26]}]",
		" #12":                            "[]",
	} {
		records, err := Read(strings.NewReader(fen + tail))
		require.NoError(t, err, tail)
		assert.Equal(t, fen, records[0].FEN, tail)
		assert.Equal(t, want, fmt.Sprint(records[0].Operations), tail)
	}
}

func TestScanGoesOnAfterAFault(t *testing.T) {
	var got []string
	for record, err := range Scan(strings.NewReader("8/8 w\nhello\n8/8 w ;400\n\n8/8 b")) {
		got = append(got, fmt.Sprint(record.Line, err != nil))
	}
	assert.Equal(t, []string{"1 false", "2 true", "3 true", "5 false"}, got)
}
