package movegen

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestKnownNamesAreThoseOfTheKnownGames(t *testing.T) {
	before := slices.Clone(derived.registered)
	t.Cleanup(func() { derived.registered = before })
	hidesShipped, err := Derive("gardner", Heaven(), nil)
	require.NoError(t, err)
	require.NoError(t, Register(hidesShipped))

	var want []string
	for _, r := range Known() {
		want = append(want, r.Name())
	}
	assert.Equal(t, want, KnownNames())
}
