// Overlay prints the file for "go build -overlay" that builds a network into the program,
// in place of that of the variant which it was trained for. "make EVALFILE=…" runs it.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"conjure/eval"
	"conjure/movegen"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: overlay NETWORK")
	}
	if err := run(os.Args[1]); err != nil {
		log.Fatalf("EVALFILE %s: %v", os.Args[1], err)
	}
}

func run(path string) error {
	file, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	const nameStart, nameEnd = 16, 32 // as docs/training.md lays a network out
	name := bytes.TrimRight(file[min(nameStart, len(file)):min(nameEnd, len(file))], "\x00")
	rules, err := movegen.Lookup(string(name))
	if err != nil {
		return fmt.Errorf("it is no network of a built-in game: %w", err)
	}
	if _, err := eval.ReadNetwork(rules, bytes.NewReader(file)); err != nil {
		return err
	}
	builtIn := filepath.Join("eval", "networks", eval.BuiltInNetworkFile(rules))
	return json.NewEncoder(os.Stdout).Encode(map[string]map[string]string{"Replace": {builtIn: path}})
}
