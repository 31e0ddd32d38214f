package perft_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"conjure/movegen"
	"conjure/perft"
)

func ExampleCount() {
	game := movegen.NewGame(movegen.Creation())
	nodes, err := perft.Count(context.Background(), game, 3, perft.Options{Threads: 2})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(nodes)
	// Output: 406173
}

func ExampleDivide() {
	game, err := movegen.NewGameFromFEN(movegen.Chess(), "7k/8/8/8/8/8/p7/K7 w - - 0 1")
	if err != nil {
		log.Fatal(err)
	}
	result, err := perft.Divide(context.Background(), game, 2, perft.Options{Stats: true})
	if err != nil {
		log.Fatal(err)
	}
	for _, branch := range result.Branches {
		fmt.Printf("%s: %d\n", branch.Text, branch.Nodes)
	}
	fmt.Println(result.Nodes, "in all, of which", result.Stats.Promotions, "promote")
	// Output:
	// a1a2: 3
	// a1b2: 7
	// 10 in all, of which 4 promote
}

func ExampleCheckSuite() {
	suite := strings.NewReader("8/8/8/8/8/k7/8/K7 w - - 0 1 ;D1 1 ;D2 5")
	err := perft.CheckSuite(context.Background(), movegen.Chess(), suite, 0, perft.Options{}, func(c perft.Check) {
		if c.Failed() {
			fmt.Printf("line %d, depth %d: %d, not %d\n", c.Line, c.Depth, c.Got, c.Want)
		}
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: line 1, depth 2: 3, not 5
}
