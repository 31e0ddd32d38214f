package testenv

import (
	"iter"
	"math/rand/v2"

	"conjure/movegen"
)

// RandomGames plays seeded random games until it has yielded so many positions,
// none of them over. The caller may read the game but not change it.
func RandomGames(rules movegen.Rules, positions int) iter.Seq[*movegen.Game] {
	const longest = 150
	return func(yield func(*movegen.Game) bool) {
		random, game := rand.New(rand.NewPCG(1, 1)), movegen.NewGame(rules)
		for range positions {
			moves := game.LegalMoves()
			if game.Play(moves[random.IntN(len(moves))]) != nil || game.Result().Over() || game.Ply() > longest {
				game = movegen.NewGame(rules)
			}
			if !yield(game) {
				return
			}
		}
	}
}
