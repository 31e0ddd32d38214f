package movegen

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// setUp returns the game from a FEN, or from the start if that is empty, after some moves.
func setUp(tb testing.TB, r Rules, fen string, moves ...string) *Game {
	tb.Helper()
	if fen == "" {
		fen = r.StartFEN()
	}
	g, err := NewGameFromFEN(r, fen)
	require.NoError(tb, err, fen)
	require.NoError(tb, g.PlayText(moves...), fen)
	return g
}

// legalTexts returns the legal moves, sorted.
func legalTexts(g *Game) (texts []string) {
	for _, m := range g.LegalMoves() {
		texts = append(texts, FormatMove(g.Rules(), m))
	}
	slices.Sort(texts)
	return texts
}

func legalText(g *Game) string { return strings.Join(legalTexts(g), " ") }

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
