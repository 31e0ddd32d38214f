package movegen_test

import (
	"errors"
	"fmt"
	"log"
	"slices"

	"conjure/board"
	"conjure/movegen"
)

func Example() {
	game := movegen.NewGame(movegen.Creation())
	if err := game.PlayText("Q@d1", "P@e5"); err != nil {
		log.Fatal(err)
	}
	var texts []string
	for _, m := range game.LegalMoves() {
		texts = append(texts, movegen.FormatMove(game.Rules(), m))
	}
	slices.Sort(texts)
	fmt.Println(texts)
	fmt.Println(game.PlayText("P@e4"))
	// Output:
	// [K@d2 K@e1 K@e2 K@f1 K@f2]
	// move 1, P@e4: the queen is in play, so the king must be created now
}

func ExampleGame_Result() {
	game := movegen.NewGame(movegen.Chess())
	if err := game.PlayText("f2f3", "e7e5", "g2g4", "d8h4"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Result())
	game.Undo()
	fmt.Println(game.Result())
	// Output:
	// 0-1 (checkmate)
	// *
}

func ExampleParseFEN() {
	rules := movegen.ChessFree60()
	position, err := movegen.ParseFEN(rules, "4k/4p/5/1P3/2K2[pqQP] b")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(movegen.FormatFEN(rules, &position))

	_, err = movegen.ParseFEN(rules, movegen.Heaven().StartFEN())
	fmt.Println(err)
	// Output:
	// 4k/4p/5/1P3/2K2[QPqp] b - - 0 1
	// bad FEN: the board has 9 rows; chessfree60 has 5; this FEN would fit UCI_Variant heaven or heaven-b
}

// The fast interface works on bare positions, in storage that the caller owns.
func ExampleRules() {
	rules := movegen.Chess()
	start := movegen.NewGame(rules).Position()
	next, buffer, total := new(board.Position), new(movegen.MoveBuffer), 0
	for _, m := range rules.Generate(start, movegen.All, buffer) {
		rules.Play(next, start, m)
		total += rules.Count(next)
	}
	fmt.Println(total, "ways to play the first two moves")
	// Output: 400 ways to play the first two moves
}

func ExampleCheckers() {
	rules := movegen.Creation()
	position, err := movegen.ParseFEN(rules, "8/8/2K5/8/8/8/8/k7[1n6/8/8/8] w")
	if err != nil {
		log.Fatal(err)
	}
	pieces, homes := movegen.Checkers(rules, &position)
	fmt.Println(pieces.Count(), "checks from the board, and one from the home", rules.Geometry().Name(homes.First()))
	// Output: 0 checks from the board, and one from the home b8
}

func ExampleLookup() {
	rules, err := movegen.Lookup("Heaven")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rules.Name(), rules.Has(movegen.Hands), rules.Geometry().Name(rules.Goalfield(board.Black)))

	_, err = movegen.Lookup("shogi")
	fmt.Println(errors.Is(err, movegen.ErrUnknownVariant))
	// Output:
	// heaven true d9
	// true
}

func ExampleFormatSAN() {
	rules := movegen.Chess()
	game := movegen.NewGame(rules)
	if err := game.PlayText("f2f3", "e7e5", "g2g4"); err != nil {
		log.Fatal(err)
	}
	m, err := movegen.ParseMove(rules, game.Position(), "d8h4")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(movegen.FormatSAN(rules, game.Position(), m))
	// Output: Qh4#
}

func ExampleParseSAN() {
	rules := movegen.Chess()
	start := movegen.NewGame(rules).Position()
	m, err := movegen.ParseSAN(rules, start, "Nf3")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(movegen.FormatMove(rules, m))

	_, err = movegen.ParseSAN(rules, start, "Qh5")
	fmt.Println(err)
	// Output:
	// g1f3
	// no legal move fits: the way from d1 to h5 is blocked by the pawn on e2
}

func ExampleMoveError() {
	err := movegen.NewGame(movegen.Chess()).PlayText("e2e4", "e7e5", "e4e5")
	fmt.Println(errors.Is(err, movegen.ErrIllegalMove), errors.Is(err, movegen.ErrBadFEN))

	var refusal *movegen.MoveError
	if errors.As(err, &refusal) {
		fmt.Println(refusal.Number, refusal.Move)
	}
	// Output:
	// true false
	// 3 e4e5
}

func ExampleFENError() {
	_, err := movegen.ParseFEN(movegen.Chess(), "8/8/8/8/8/8/8/K7 w")
	var bad *movegen.FENError
	if errors.As(err, &bad) {
		fmt.Println(bad.FEN+":", bad.Unwrap())
	}
	// Output: 8/8/8/8/8/8/8/K7 w: Black has no king
}
