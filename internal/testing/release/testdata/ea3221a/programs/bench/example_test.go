package bench_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"conjure/bench"
)

func ExampleRun() {
	var report strings.Builder
	if err := bench.Run(context.Background(), &report, bench.Options{Variant: "creation", Depth: 2}); err != nil {
		log.Fatal(err)
	}
	row := strings.Fields(strings.Split(report.String(), "\n")[1])
	fmt.Printf("%s: %s positions to depth %s\n", row[0], row[1], row[2])
	// Output: creation: 8 positions to depth 2
}
