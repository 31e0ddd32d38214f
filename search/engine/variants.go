package engine

import (
	"fmt"
	"slices"
	"strings"

	"conjure/movegen"
	"conjure/search/internal/tuning"
)

// Variant is a game that the engine plays. Get one from [Variants] or [Lookup].
type Variant struct {
	rules      movegen.Rules
	parameters tuning.Parameters
}

// variants is the one table of the games. The first is the default.
var variants = []Variant{
	{movegen.Chess(), tuning.Chess()},
	{movegen.Creation(), tuning.Creation()},
	{movegen.ChessFree60(), tuning.ChessFree60()},
	{movegen.ChessFree60Long(), tuning.ChessFree60()},
	{movegen.Heaven(), tuning.Heaven()},
	{movegen.HeavenB(), tuning.Heaven()},
}

// Variants returns all the variants, the default first.
func Variants() []Variant { return slices.Clone(variants) }

// Lookup returns the variant with a name, in any case.
func Lookup(name string) (Variant, error) {
	for _, v := range variants {
		if strings.EqualFold(v.Name(), strings.TrimSpace(name)) {
			return v, nil
		}
	}
	return Variant{}, fmt.Errorf("unknown variant %.40q; the variants are %s", name, strings.Join(variantNames(), ", "))
}

// Name returns the variant's name, as in the UCI_Variant option.
func (v Variant) Name() string { return v.rules.Name() }

// Rules returns the variant's rules.
func (v Variant) Rules() movegen.Rules { return v.rules }

func variantNames() []string {
	names := make([]string, len(variants))
	for i, v := range variants {
		names[i] = v.Name()
	}
	return names
}
