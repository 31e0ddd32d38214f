package protocol_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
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

func ExampleServeContext() {
	ctx, cancel := context.WithCancel(context.Background())
	commands, toEngine := io.Pipe()
	fromEngine, answers := io.Pipe()
	served := make(chan error)
	go func() { served <- protocol.ServeContext(ctx, commands, answers) }()

	fmt.Fprintln(toEngine, "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w\ngo depth 3")
	for lines := bufio.NewScanner(fromEngine); lines.Scan(); {
		if strings.HasPrefix(lines.Text(), "bestmove") {
			fmt.Println(lines.Text())
			break
		}
	}
	cancel()
	fmt.Println(<-served)
	// Output:
	// bestmove a1a8
	// context canceled
}
