package movegen

import (
	"slices"
	"strings"
)

// variants is the one table of the games. The first is the default.
var variants = []Rules{
	&chess,
	&creation,
	free60,
	free60Long,
	&heaven,
	&heavenB,
}

// Variants returns the rules of all the games, orthodox chess first.
func Variants() []Rules { return slices.Clone(variants) }

// Lookup returns the rules with a name, in any case. Its error is a [*VariantError].
func Lookup(name string) (Rules, error) {
	for _, r := range variants {
		if strings.EqualFold(r.Name(), strings.TrimSpace(name)) {
			return r, nil
		}
	}
	return nil, &VariantError{Name: name}
}
