package book

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/movegen"
	"conjure/movegen/pgn"
)

func readFromTheManual(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("../../../docs/" + name)
	require.NoError(t, err)
	return string(text)
}

func TestTheBookBearsOutEveryLineOfThePlayersPage(t *testing.T) {
	const level, lost = 25, -300
	b := read(t, readFromTheManual(t, "creation-book.pgn"))
	require.True(t, b.IsScored())

	lines := regexp.MustCompile("`(1\\. [^`]+)`").FindAllStringSubmatch(readFromTheManual(t, "openings.md"), -1)
	require.NotEmpty(t, lines)
	for _, line := range lines {
		for game, err := range pgn.Read(strings.NewReader(line[1]+" *"), movegen.Creation()) {
			require.NoError(t, err)
			require.Empty(t, game.Faults())
			p, isTrap := b.root, false
			for n := range game.MainLine() {
				i := slices.IndexFunc(p.moves, func(m *move) bool { return m.Move == n.Move() })
				require.GreaterOrEqual(t, i, 0, "%s: %s is not in the book", line[1], n.SAN())
				assert.Contains(t, line[1], " "+n.SAN())
				switch value := int(p.moves[i].value()); {
				case slices.Contains(n.Glyphs(), pgn.Blunder):
					isTrap = true
					assert.Less(t, value, lost, "%s: %s loses", line[1], n.SAN())
				case !isTrap:
					assert.InDelta(t, 0, value, level, "%s: %s keeps the game level", line[1], n.SAN())
				}
				p = p.moves[i].to
			}
		}
	}
}
