package fit_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"conjure/board"
	"conjure/eval"
	"conjure/eval/fit"
	"conjure/movegen"
)

// Teach a network the handcrafted evaluation of the first moves, and load it.
func Example() {
	rules := movegen.Creation()
	data, teacher, start := new(fit.Data), eval.Handcrafted(rules), movegen.NewGame(rules)
	if err := data.Begin(rules); err != nil {
		log.Fatal(err)
	}
	for i, m := range start.LegalMoves() {
		var p board.Position
		rules.Play(&p, start.Position(), m)
		if err := data.Add(&p, float32(fit.Label(teacher.Evaluate(&p, 0))), i%10 == 0); err != nil {
			log.Fatal(err)
		}
	}

	trainer, err := fit.New(data, fit.Settings{Hidden: 64, Epochs: 3, Rate: 0.008, Threads: 1})
	for err == nil && !trainer.Done() {
		_, err = trainer.RunEpoch(context.Background(), nil)
	}
	if err != nil {
		log.Fatal(err)
	}
	network, err := eval.ReadNetwork(rules, bytes.NewReader(trainer.Network()))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(network.Evaluator(rules) != nil)
	// Output: true
}
