package pgn_test

import (
	"errors"
	"fmt"
	"log"
	"strings"
	"time"

	"conjure/movegen"
	"conjure/movegen/pgn"
)

func ExampleRead() {
	const text = `[White "Ada"]

1. e4 {[%clk 0:04:58] The usual.} e5 (1... c5!? 2. Nf3) 2. Nf3 *`
	for game, err := range pgn.Read(strings.NewReader(text), nil) {
		if err != nil {
			log.Fatal(err)
		}
		first := game.Root().Children()[0]
		left, _ := first.Clock()
		fmt.Println(game.Tag("White"), "played", first.SAN(), "with", left, "left")
		for _, reply := range first.Children() {
			fmt.Printf("%s %v\n", reply.SAN(), reply.Glyphs())
		}
	}
	// Output:
	// Ada played e4 with 4m58s left
	// e5 []
	// c5 [$5]
}

// Annotate a game, give it a variation, and write it.
func ExampleNewGame() {
	rules := movegen.Creation()
	played := movegen.NewGame(rules)
	if err := played.PlayText("P@e4", "Q@d8"); err != nil {
		log.Fatal(err)
	}
	game := pgn.NewGame(played)
	game.SetTag("White", "Ada")
	last := game.End()
	last.SetGlyphs(pgn.Dubious)
	last.SetEval(pgn.Eval{Centipawns: 85})
	last.SetClock(5 * time.Minute)

	m, err := movegen.ParseSAN(rules, last.Parent().Position(), "P@e5")
	if err != nil {
		log.Fatal(err)
	}
	instead, err := last.Parent().Add(m)
	if err != nil {
		log.Fatal(err)
	}
	instead.SetComment("keeps the king back")
	fmt.Print(game)
	// Output:
	// [Event "?"]
	// [Site "?"]
	// [Date "????.??.??"]
	// [Round "?"]
	// [White "Ada"]
	// [Black "?"]
	// [Result "*"]
	// [Variant "creation"]
	// [SetUp "1"]
	// [FEN "8/8/8/8/8/8/8/8[rnbqkbnr/pppppppp/PPPPPPPP/RNBQKBNR] w KQkq - 0 1"]
	//
	// 1. P@e4 Q@d8 $6 {[%eval 0.85] [%clk 0:05:00]} (1... P@e5 {keeps the king back})
	// *
}

func ExampleError() {
	for _, err := range pgn.Read(strings.NewReader("1. e4 e5\n2. Ke3 *"), nil) {
		var fault *pgn.Error
		if errors.As(err, &fault) {
			fmt.Println("line", fault.Line, errors.Is(err, movegen.ErrIllegalMove))
		}
	}
	// Output: line 2 true
}
