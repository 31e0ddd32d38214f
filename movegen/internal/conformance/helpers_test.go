package conformance

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"conjure/movegen"
)

// setUp returns the game from a FEN, or from the start if that is empty, after some moves.
func setUp(tb testing.TB, r movegen.Rules, fen string, moves ...string) *movegen.Game {
	tb.Helper()
	if fen == "" {
		fen = r.StartFEN()
	}
	g, err := movegen.NewGameFromFEN(r, fen)
	require.NoError(tb, err, fen)
	require.NoError(tb, g.PlayText(moves...), fen)
	return g
}

// legalTexts returns the legal moves, sorted.
func legalTexts(g *movegen.Game) (texts []string) {
	for _, m := range g.LegalMoves() {
		texts = append(texts, movegen.FormatMove(g.Rules(), m))
	}
	slices.Sort(texts)
	return texts
}

func legalText(g *movegen.Game) string { return strings.Join(legalTexts(g), " ") }

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

var (
	chess, creation             = row("chess"), row("creation")
	free60, free60Long          = row("chessfree60"), row("chessfree60-6x6")
	heaven, heavenB             = row("heaven"), row("heaven-b")
	heavenMirrored, heavenStart = row("heaven-mirrored"), heaven.StartFEN()
)

func row(name string) movegen.Rules {
	return variants[slices.IndexFunc(variants, func(r movegen.Rules) bool { return r.Name() == name })]
}

func isDerived(r movegen.Rules) bool { return movegen.Definition(r) != r.Name() }
