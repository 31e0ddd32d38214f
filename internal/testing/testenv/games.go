package testenv

import (
	"iter"
	"math/rand/v2"
	"slices"

	"conjure/internal/base/spec"
	"conjure/movegen"
)

// Game returns the rules with a name or a definition that the test knows to be good.
func Game(name string) movegen.Rules {
	rules, err := movegen.Lookup(name)
	if err != nil {
		panic(err)
	}
	return rules
}

// Inventors returns the games that derive from no other.
func Inventors() []movegen.Rules {
	return slices.DeleteFunc(movegen.Variants(), func(r movegen.Rules) bool { return spec.Of(r).Origin.Base != "" })
}

// Amended returns derived games that between them have the readings which a front end could trip over.
func Amended() (games []movegen.Rules) {
	for _, definition := range []string{
		"a:creation; sidewaysLimit = false; enPassantOnCreation = true; homeBlocks = true; noKingSquare = afterQueen",
		"b:chessfree60; pawns = 5; mustSummon = true; middleSummons = true; homewardPromotion = false; doubleStep = true",
		"c:chessfree60-6x6; summonsParry = true; homewardSummons = false; bareKing = never; stalemate = loss",
		"d:heaven-b; stuck = loss; ownGoalDrops = true; kingCapture = gone; pawnDirection = lender; nMoveRule = 9",
		"e:chess; castling = false; nFoldRule = 2",
	} {
		games = append(games, Game(definition))
	}
	return games
}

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
