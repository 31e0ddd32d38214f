package engine

import "conjure/movegen"

// Variant is a game that the engine plays. Get one from [Variants] or [Lookup].
type Variant struct{ rules movegen.Rules }

// Variants returns the variants of [movegen.Variants], the default first. [Lookup] finds the shipped ones too.
func Variants() (all []Variant) {
	for _, rules := range movegen.Variants() {
		all = append(all, Variant{rules})
	}
	return all
}

// Lookup returns the variant with a name, as [movegen.Lookup] finds its rules.
func Lookup(name string) (Variant, error) {
	rules, err := movegen.Lookup(name)
	return Variant{rules}, err
}

// Name returns the variant's name, as in the UCI_Variant option.
func (v Variant) Name() string { return v.rules.Name() }

// Rules returns the variant's rules.
func (v Variant) Rules() movegen.Rules { return v.rules }
