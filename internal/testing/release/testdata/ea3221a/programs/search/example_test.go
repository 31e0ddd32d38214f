package search_test

import (
	"context"
	"fmt"
	"log"

	"conjure/eval"
	"conjure/movegen"
	"conjure/search"
)

// A searcher needs rules and an evaluator. Given no parameters, it uses its variant's.
func ExampleNew() {
	rules := movegen.Chess()
	game, err := movegen.NewGameFromFEN(rules, "6k1/5ppp/8/8/8/8/8/R3K3 w")
	if err != nil {
		log.Fatal(err)
	}
	searcher := search.New(rules, func() eval.Evaluator { return eval.Handcrafted(rules) }, nil)
	result := searcher.Search(context.Background(), game, search.Limits{Depth: 4}, nil)
	fmt.Println(movegen.FormatSAN(rules, game.Position(), result.Best))
	// Output: Ra8#
}
