package epd_test

import (
	"fmt"
	"log"
	"strings"

	"conjure/movegen"
	"conjure/movegen/epd"
)

func ExampleRead() {
	records, err := epd.Read(strings.NewReader(`6k1/5ppp/8/8/8/8/8/R3K3 w Q - bm Ra8#; id "back rank";`))
	if err != nil {
		log.Fatal(err)
	}
	for _, record := range records {
		game, err := record.Game(movegen.Chess())
		if err != nil {
			log.Fatal(err)
		}
		best, _ := record.Operands("bm")
		fmt.Println(record.ID(), best, game.FEN())
	}
	// Output: back rank [Ra8#] 6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1
}
