package main

import (
	"context"
	"fmt"
	"log"
	"time"

	"conjure/movegen"
	"conjure/movegen/pgn"
	"conjure/search"
	"conjure/search/engine"
)

func main() {
	rules, err := movegen.Lookup("heaven")
	if err != nil {
		log.Fatal(err)
	}
	game, player := movegen.NewGame(rules), engine.New()
	for !game.Result().Over() {
		player.SetGame(game)
		result := player.Search(context.Background(), search.Limits{MoveTime: 20 * time.Millisecond}, nil)
		if err := game.Play(result.Best); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Print(pgn.NewGame(game))
}
