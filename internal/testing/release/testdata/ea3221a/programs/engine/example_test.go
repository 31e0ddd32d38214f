package engine_test

import (
	"context"
	"fmt"
	"log"

	"conjure/movegen"
	"conjure/search"
	"conjure/search/engine"
)

// Pick a variant by name, play some moves, and let the engine finish the game.
func Example() {
	variant, err := engine.Lookup("chess")
	if err != nil {
		log.Fatal(err)
	}
	game := movegen.NewGame(variant.Rules())
	if err := game.PlayText("f2f3", "e7e5", "g2g4"); err != nil {
		log.Fatal(err)
	}

	e := engine.New()
	e.SetGame(game)
	result := e.Search(context.Background(), search.Limits{Depth: 6}, nil)
	if err := game.Play(result.Best); err != nil {
		log.Fatal(err)
	}
	fmt.Println(movegen.FormatMove(variant.Rules(), result.Best), game.Result())
	// Output: d8h4 0-1 (checkmate)
}

func ExampleVariants() {
	for _, v := range engine.Variants() {
		fmt.Println(v.Name(), len(movegen.NewGame(v.Rules()).LegalMoves()))
	}
	// Output:
	// chess 20
	// creation 80
	// chessfree60 21
	// chessfree60-6x6 26
	// heaven 15
	// heaven-b 15
	// heaven-mirrored 15
}
