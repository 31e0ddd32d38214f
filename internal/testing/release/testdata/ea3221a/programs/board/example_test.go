package board_test

import (
	"fmt"

	"conjure/board"
)

func ExampleGeometry_KnightAttacks() {
	g := board.Diamond()
	for rest := g.KnightAttacks(g.Parse("d1")); rest != 0; rest = rest.Rest() {
		fmt.Println(g.Name(rest.First()))
	}
	// Output:
	// c3
	// e3
}
