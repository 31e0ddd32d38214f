package pgn

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"conjure/movegen"
)

func TestParseSANNamesTheRule(t *testing.T) {
	start := movegen.NewGame(movegen.Chess()).Position()
	for text, want := range map[string]string{
		"Qh5":  "blocked by the pawn on e2",
		"Nf4":  "from g1 to f4",
		"exd3": "only to capture",
		"Ncd5": "White has no such knight",
		"O-O":  "f1",
	} {
		_, err := ParseSAN(movegen.Chess(), start, text)
		assert.ErrorContains(t, err, want, text)
	}
}
