package eval_test

import (
	"fmt"
	"log"

	"conjure/eval"
	"conjure/movegen"
)

// A score is the mover's. Here Black is to move, and a queen down.
func Example() {
	rules := movegen.Chess()
	position, err := movegen.ParseFEN(rules, "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq")
	if err != nil {
		log.Fatal(err)
	}
	for _, evaluator := range []eval.Evaluator{eval.Handcrafted(rules), eval.BuiltInNetwork(rules).Evaluator(rules)} {
		fmt.Println(evaluator.Evaluate(&position, 0) < -300)
	}
	// Output:
	// true
	// true
}
