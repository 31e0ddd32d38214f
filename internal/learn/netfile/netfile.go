// Package netfile reads the network that a user names.
package netfile

import (
	"fmt"
	"os"

	"conjure/eval"
	"conjure/internal/base/phrase"
	"conjure/movegen"
)

// BuiltIn stands for the variant's own network, where a network's path is expected.
const BuiltIn = "built-in"

// Read returns the network at a path, which may be [BuiltIn].
func Read(rules movegen.Rules, path string) (*eval.Network, error) {
	if path == BuiltIn {
		if n := eval.BuiltInNetwork(rules); n != nil {
			return n, nil
		}
		return nil, fmt.Errorf("%s has no built-in network", phrase.Excerpt(rules.Name()))
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	n, err := eval.ReadNetwork(rules, file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return n, nil
}
