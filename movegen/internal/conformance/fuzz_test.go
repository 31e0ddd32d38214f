package conformance

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/movegen"
)

func variantNumber(r movegen.Rules) uint8 { return uint8(slices.Index(variants, r)) }

func numberedVariant(n uint8) movegen.Rules { return variants[int(n)%len(variants)] }

// requireFitToShow checks that an error is one short line of text.
func requireFitToShow(t *testing.T, err error) {
	t.Helper()
	require.True(t, utf8.ValidString(err.Error()), "%q", err)
	require.False(t, strings.ContainsAny(err.Error(), "\r\n\x00"), "%q", err)
	require.Less(t, len(err.Error()), 500)
}

// FuzzFEN checks that an accepted FEN prints back to a fixed point, has the
// moves that the slow rules find, and survives two plies.
func FuzzFEN(f *testing.F) {
	for _, c := range slices.Concat(acceptedFENs, refusedFENs) {
		f.Add(variantNumber(c.rules), c.text[:min(len(c.text), 200)])
	}
	for _, r := range variants {
		f.Add(variantNumber(r), r.StartFEN())
		for _, v := range slices.CompactFunc(vectors(f, r), func(a, b vector) bool { return a.rule == b.rule }) {
			f.Add(variantNumber(r), v.fen)
		}
	}
	f.Fuzz(func(t *testing.T, variant uint8, text string) {
		r := numberedVariant(variant)
		g, err := movegen.NewGameFromFEN(r, text)
		if err != nil {
			requireFitToShow(t, err)
			return
		}
		checkFENRoundTrip(t, specimen{composer: composer{rules: r}, p: g.Position(), fen: g.FEN()})
		slow := readSlow(r, g.FEN())
		require.Equal(t, slow.fen(), g.FEN())
		require.False(t, slow.verdict().impossible)
		compareMoves(t, g, slow.moves())

		var child, grandchild board.Position
		var buffer movegen.MoveBuffer
		for _, m := range g.LegalMoves() {
			r.Play(&child, g.Position(), m)
			replies := r.Generate(&child, movegen.All, &buffer)
			require.Len(t, replies, r.Count(&child))
			for _, reply := range replies {
				r.Play(&grandchild, &child, reply)
				r.Assess(&grandchild)
			}
		}
	})
}

// FuzzMoveText checks that text names a legal move or gets a specific error.
func FuzzMoveText(f *testing.F) {
	for _, c := range slices.Concat(acceptedMoves, refusedMoves) {
		f.Add(variantNumber(c.rules), c.fen, c.text)
	}
	for _, r := range variants {
		for _, v := range slices.CompactFunc(vectors(f, r), func(a, b vector) bool { return a.rule == b.rule }) {
			f.Add(variantNumber(r), v.fen, v.moves[strings.LastIndex(v.moves, " ")+1:])
		}
	}
	f.Fuzz(func(t *testing.T, variant uint8, fen, text string) {
		r := numberedVariant(variant)
		g, err := movegen.NewGameFromFEN(r, fen)
		if err != nil {
			g = movegen.NewGame(r)
		}
		before := g.Position()
		if err := g.PlayText(text); err != nil {
			requireFitToShow(t, err)
			require.ErrorIs(t, err, movegen.ErrIllegalMove)
			require.Equal(t, before, g.Position())
			return
		}
		played := g.Moves()[0]
		require.True(t, r.IsLegal(before, played))
		again, err := movegen.ParseMove(r, before, movegen.FormatMove(r, played))
		require.NoError(t, err)
		require.Equal(t, played, again)
	})
}
