package movegen

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
)

func vectorLines(t testing.TB, name string) []string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	return strings.Split(strings.TrimSuffix(string(data), "\n"), "\n")
}

func TestMoveListVectors(t *testing.T) {
	for _, r := range allRules()[1:] {
		for _, line := range vectorLines(t, r.Name()+".moves.tsv") {
			fields := strings.Split(line, "\t")
			g, err := NewGameFromFEN(r, fields[1])
			require.NoError(t, err, line)
			assert.Equal(t, fields[1], g.FEN())
			var texts []string
			for _, m := range g.LegalMoves() {
				texts = append(texts, FormatMove(r, m))
			}
			slices.Sort(texts)
			assert.Equal(t, fields[2], strings.Join(texts, " "), "%s: %s", fields[0], fields[1])
		}
	}
}

func TestPerftVectors(t *testing.T) {
	var buffers [16]MoveBuffer
	var positions [16]board.Position
	var count func(r Rules, depth int) int
	count = func(r Rules, depth int) (n int) {
		if depth == 1 {
			return r.Count(&positions[1])
		}
		for _, m := range r.Generate(&positions[depth], All, &buffers[depth]) {
			r.Play(&positions[depth-1], &positions[depth], m)
			n += count(r, depth-1)
		}
		return n
	}
	for _, r := range allRules()[1:] {
		for _, line := range vectorLines(t, r.Name()+".epd") {
			p, err := ParseFEN(r, line)
			require.NoError(t, err)
			for _, op := range strings.Split(line, ";D")[1:] {
				var depth, want int
				_, err := fmt.Sscan(op, &depth, &want)
				require.NoError(t, err)
				positions[depth] = p
				assert.Equal(t, want, count(r, depth), line)
			}
		}
	}
}
