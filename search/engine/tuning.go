package engine

import "conjure/search/internal/tuning"

const tuningOption = "Tuning"

// Tunable is a parameter of the search, which the option Tuning can set. Which
// there are, and what they mean, may change with every release.
type Tunable struct {
	Name            string
	Value, Min, Max int
	// Step is a change that is large enough to show in games, and small enough to do little harm.
	Step int
}

// Tunables returns the parameters that are worth tuning, with their present values.
func (e *Engine) Tunables() (list []Tunable) {
	for i, d := range tuning.Declarations() {
		if d.Step > 0 {
			list = append(list, Tunable{d.Name, e.parameters.Value(i), d.Min, d.Max, d.Step})
		}
	}
	return list
}

// TuningOverrides returns, by name, the present search parameters that differ from the defaults common to all games.
// It includes those that are not worth tuning.
func (e *Engine) TuningOverrides() map[string]int {
	overrides := map[string]int{}
	for i, d := range tuning.Declarations() {
		if value := e.parameters.Value(i); value != d.Default {
			overrides[d.Name] = value
		}
	}
	return overrides
}

// retune gives the search the variant's parameters, but for those in a value of the option Tuning.
func (e *Engine) retune(changes string) error {
	parameters := tuning.For(e.rules)
	if changes != emptyText {
		if err := parameters.SetAll(changes); err != nil {
			return err
		}
	}
	e.parameters = parameters
	e.resetSearcher()
	return nil
}
