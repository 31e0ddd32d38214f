package protocol_test

import (
	"log"
	"os"
	"strings"

	"conjure/protocol"
)

func ExampleServe() {
	script := `setoption name UCI_Variant value creation
position startpos moves Q@d1 N@f6
go perft 1`
	if err := protocol.Serve(strings.NewReader(script), os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// info string variant creation files 8 ranks 8 startpos 8/8/8/8/8/8/8/8[rnbqkbnr/pppppppp/PPPPPPPP/RNBQKBNR] w KQkq - 0 1
	// K@d2: 1
	// K@e1: 1
	// K@e2: 1
	// K@f1: 1
	// K@f2: 1
	//
	// Nodes searched: 5
}
