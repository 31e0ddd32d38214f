package web

import (
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/movegen"
)

func TestEveryGameHasAPrimerAndAPalette(t *testing.T) {
	theme, err := fs.ReadFile(Page(), "css/theme.css")
	require.NoError(t, err)
	for _, rules := range movegen.Variants() {
		game := newGameSetup(rules)
		assert.NotEmpty(t, game.Rules, game.Name)
		assert.Contains(t, string(theme), `[data-palette="`+game.Palette+`"]`, game.Name)
	}
}
