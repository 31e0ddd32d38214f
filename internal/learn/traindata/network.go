package traindata

import (
	"cmp"
	"fmt"
	"slices"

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

// releasedNetworks holds, by their files, the digests of the networks that were built into a release. Add a release's own
// before any of them is replaced.
var releasedNetworks = map[string][]string{
	"chess.nnue": {"c83ab108c527"}, "creation.nnue": {"febc2492290a"},
	"chessfree60.nnue": {"a619f650e2c3"}, "chessfree60-6x6.nnue": {"c2e17b73bdd7"},
	"heaven.nnue": {"7d4b43326234"}, "heaven-b.nnue": {"c6376bd213db"},
}

// isUpgradeOf reports whether h has the built-in network, and the stored header that of an earlier release. Its user has no
// file of that network, so the games could otherwise never be added to.
func (h Header) isUpgradeOf(stored Header) bool {
	rules, err := movegen.Lookup(h.Variant)
	return err == nil && slices.Contains(releasedNetworks[eval.BuiltInNetworkFile(rules)], stored.Network) &&
		h.Network == eval.BuiltInNetwork(rules).Digest()
}
