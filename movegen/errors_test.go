package movegen

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
)

func second[T any](_ T, err error) error { return err }

func TestEachErrorIsOfOneKind(t *testing.T) {
	r, start := Chess(), NewGame(Chess()).Position()
	byKind := map[error][]error{
		ErrBadFEN:         {second(ParseFEN(r, "")), second(NewGameFromFEN(r, Heaven().StartFEN()))},
		ErrUnknownVariant: {second(Lookup("shogi")), second(Lookup(""))},
		ErrIllegalMove: {
			second(ParseMove(r, start, "e2e5")), second(ParseMove(r, start, "?")), second(ParseSAN(r, start, "Qh5")),
			second(ParseSAN(r, start, "")), NewGame(r).PlayText("e2e4", "e2e4"), NewGame(r).Play(board.Pass),
		},
	}
	for kind, errs := range byKind {
		for _, err := range errs {
			for other := range byKind {
				assert.Equal(t, errors.Is(other, kind), errors.Is(err, other), "is %q a %q?", err, other)
			}
		}
	}
}

func TestErrorsHoldTheInput(t *testing.T) {
	var badFEN *FENError
	require.ErrorAs(t, second(ParseFEN(Chess(), " 8/8 w")), &badFEN)
	assert.Equal(t, " 8/8 w", badFEN.FEN)

	var unknown *VariantError
	require.ErrorAs(t, second(Lookup("Shogi")), &unknown)
	assert.Equal(t, "Shogi", unknown.Name)
	assert.ErrorContains(t, unknown, `unknown variant "Shogi"; the variants are chess, creation, `)
}

func TestLookupFindsEveryVariant(t *testing.T) {
	for _, r := range Variants() {
		found, err := Lookup(r.Name())
		require.NoError(t, err)
		assert.Same(t, r, found)
	}
	found, err := Lookup(" Heaven-B\n")
	require.NoError(t, err)
	assert.Equal(t, "heaven-b", found.Name())
}
