package sweep

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"conjure/board"
)

func TestRookAttacksAgreeWithTheMagicTables(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, g := range []*board.Geometry{board.Orthodox(), board.Square5(), board.Square6()} {
		for range 500 {
			occupied := board.Bitboard(random.Uint64()&random.Uint64()) & g.Squares()
			for rest := g.Squares(); rest != 0; rest = rest.Rest() {
				require.Equal(t, g.RookAttacks(rest.First(), occupied), RookAttacks(rest.First(), occupied)&g.Squares())
			}
		}
	}
}
