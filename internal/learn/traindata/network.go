package traindata

import (
	"cmp"
	"fmt"

	"conjure/eval"
	"conjure/internal/base/phrase"
	"conjure/movegen"
)

// BuiltInNetwork is what a user writes in place of a path to mean the variant's own network.
const BuiltInNetwork = "built-in"

// LoadNetwork returns the network that a user names by a path or by [BuiltInNetwork].
func LoadNetwork(rules movegen.Rules, name string) (*eval.Network, error) {
	if name != BuiltInNetwork {
		return eval.LoadNetwork(rules, name)
	}
	if n := eval.BuiltInNetwork(rules); n != nil {
		return n, nil
	}
	return nil, fmt.Errorf("%s has no built-in network", phrase.Excerpt(rules.Name()))
}

// ChooseNetwork returns the network to play with, and the digest that a [Header] records for it. Besides the names of
// [LoadNetwork] it takes [NoNetwork], for which it returns nil, and "", which means the built-in network if there is one.
func ChooseNetwork(rules movegen.Rules, name string) (n *eval.Network, digest string, err error) {
	if name == NoNetwork || name == "" && eval.BuiltInNetwork(rules) == nil {
		return nil, NoNetwork, nil
	}
	if n, err = LoadNetwork(rules, cmp.Or(name, BuiltInNetwork)); err != nil {
		return nil, "", err
	}
	return n, n.Digest(), nil
}
