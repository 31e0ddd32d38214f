package syzygy_test

import (
	"fmt"
	"log"

	"conjure/movegen"
	"conjure/search/syzygy"
)

func Example() {
	tables, err := syzygy.Open("tables")
	if err != nil {
		log.Fatal(err)
	}
	p, err := movegen.ParseFEN(movegen.Chess(), "8/8/8/4k3/8/8/8/KBN5 w - - 0 1")
	if err != nil {
		log.Fatal(err)
	}
	prober := tables.NewProber()
	if outcome, ok := prober.WDL(&p); ok && outcome == syzygy.Win {
		fmt.Println("White wins")
	}
	if plies, ok := prober.DTZ(&p); ok {
		fmt.Println(plies, "plies to a capture, a pawn move or mate")
	}
}
