package conformance

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/base/spec"
	"conjure/movegen"
)

// vector is a position, the rule that it exercises, and its sorted legal moves.
type vector struct{ rule, fen, moves string }

// vectors reads those of a variant. Games in which no piece enters have none:
// the perft counts of chess are well known.
func vectors(tb testing.TB, r movegen.Rules) (found []vector) {
	tb.Helper()
	if !r.Has(movegen.Reserves | movegen.Lineups | movegen.Hands) {
		return nil
	}
	data, err := os.ReadFile(filepath.Join("testdata", cmp.Or(spec.Of(r).Origin.Base, r.Name())+".moves.tsv"))
	require.NoError(tb, err)
	for line := range strings.Lines(string(data)) {
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		require.Len(tb, fields, 3, line)
		found = append(found, vector{fields[0], fields[1], fields[2]})
	}
	require.NotEmpty(tb, found)
	return found
}

func TestMoveListVectors(t *testing.T) {
	for _, r := range variants {
		for _, v := range vectors(t, r) {
			g := setUp(t, r, v.fen)
			assert.Equal(t, v.fen, g.FEN())
			assert.Equal(t, v.moves, legalText(g), "%s: %s", v.rule, v.fen)
			if ending, ends := strings.CutPrefix(v.rule, "end-"); ends {
				assert.Equal(t, movegen.Reason(strings.TrimSuffix(ending, "-walled-in")), g.Result().Reason(), v.fen)
			}
			compareMoves(t, g, readSlow(r, v.fen).moves())
		}
	}
}
