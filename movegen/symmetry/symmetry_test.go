package symmetry_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/internal/testing/testenv"
	"conjure/movegen"
	"conjure/movegen/symmetry"
)

func ExampleMirror() {
	rules := movegen.Chess()
	p, _ := movegen.ParseFEN(rules, "8/8/8/1pP5/8/8/k7/2K5 w - b6 0 40")
	fmt.Println(movegen.FormatFEN(rules, symmetry.Mirror(rules, &p)))
	// Output: 8/8/8/5Pp1/8/8/7k/5K2 w - g6 0 40
}

func TestAMirrorImageIsTheSameGame(t *testing.T) {
	mirrored := 0
	for _, rules := range slices.Concat(movegen.Variants(), movegen.Shipped(), testenv.Amended(), testenv.Designed()) {
		for game := range testenv.RandomGames(rules, 400) {
			p := game.Position()
			image := symmetry.Mirror(rules, p)
			if !symmetry.CanMirror(rules, p) {
				require.Same(t, p, image)
				continue
			}
			mirrored++
			require.Equal(t, p, symmetry.Mirror(rules, image), game.FEN())
			twin := movegen.NewGameAt(rules, image)
			require.Equal(t, movegen.NewGameAt(rules, p).Result(), twin.Result(), game.FEN())
			require.Len(t, twin.LegalMoves(), len(game.LegalMoves()), game.FEN())
			for _, m := range game.LegalMoves() {
				var next, nextImage board.Position
				rules.Play(&next, p, m)
				rules.Play(&nextImage, image, symmetry.MirrorMove(rules, m))
				if !slices.Contains(twin.LegalMoves(), symmetry.MirrorMove(rules, m)) || *symmetry.Mirror(rules, &next) != nextImage {
					t.Fatal(movegen.Definition(rules), game.FEN(), movegen.FormatMove(rules, m))
				}
			}
		}
	}
	assert.Greater(t, mirrored, 5000)
}
