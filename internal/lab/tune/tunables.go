package tune

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"conjure/internal/base/phrase"
	"conjure/internal/base/spec"
	"conjure/internal/lab/match"
	"conjure/movegen"
	"conjure/search/engine"
)

// clockPrefix begins the names of the parameters that only a clock brings into play.
const clockPrefix = "Clock"

// ownTuning returns the value that an engine's description gives to the option Tuning.
func ownTuning(e *match.Engine) (value string) {
	for _, option := range e.Options {
		if strings.EqualFold(option.Name, match.TuningOption) {
			value = option.Value
		}
	}
	return value
}

func tunablesOf(rules movegen.Rules, tuning string) ([]engine.Tunable, error) {
	e := engine.New()
	e.SetGame(movegen.NewGame(rules))
	err := e.SetOption(match.TuningOption, tuning)
	return e.Tunables(), err
}

// Select returns the tunables that have the names, with the values that a contestant has. With
// no names it returns all that bear on its play.
func Select(rules movegen.Rules, contestant *match.Engine, names []string) (chosen []engine.Tunable, err error) {
	all, err := tunablesOf(rules, ownTuning(contestant))
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if !slices.ContainsFunc(all, func(t engine.Tunable) bool { return strings.EqualFold(t.Name, name) }) {
			return nil, fmt.Errorf("there is no tunable %s; --list shows them", phrase.Quote(name))
		}
	}
	return slices.DeleteFunc(all, func(t engine.Tunable) bool {
		if len(names) == 0 {
			return strings.HasPrefix(t.Name, clockPrefix) && contestant.Limits.Control == match.TimeControl{}
		}
		return !slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(t.Name, name) })
	}), nil
}

// Option returns the value of the option Tuning that sets the tunables.
func Option(tunables []engine.Tunable) string {
	var settings []string
	for _, t := range tunables {
		settings = append(settings, fmt.Sprint(t.Name, "=", t.Value))
	}
	return strings.Join(settings, ",")
}

// Changes returns the tunables in which a contestant with some tuned values differs from its game's own.
func Changes(rules movegen.Rules, contestant *match.Engine, tuned []engine.Tunable) []engine.Tunable {
	usual, _ := tunablesOf(rules, "")                                    // nothing is set
	now, _ := tunablesOf(rules, ownTuning(contestant)+" "+Option(tuned)) // Select has accepted the one, and the other is in range
	return slices.DeleteFunc(now, func(t engine.Tunable) bool { return slices.Contains(usual, t) })
}

// Source returns a game's search parameters with some changes, as its description has them.
func Source(rules movegen.Rules, changes []engine.Tunable) string {
	const width = 120
	values := map[string]int{}
	maps.Copy(values, spec.Of(rules).Search)
	for _, t := range changes {
		values[t.Name] = t.Value
	}
	text, line := "map[string]int{", width
	for _, name := range slices.Sorted(maps.Keys(values)) {
		entry, gap := fmt.Sprintf("%q: %d,", name, values[name]), " "
		if line += 1 + len(entry); line > width {
			gap, line = "\n\t", len(entry)
		}
		text += gap + entry
	}
	return text + "\n}"
}

// Farthest names the few tunables that have moved by the most steps.
func Farthest(before, now []engine.Tunable) string {
	const few = 4
	order := make([]int, len(now))
	for i := range order {
		order[i] = i
	}
	steps := func(i int) float64 { return math.Abs(float64(now[i].Value-before[i].Value)) / float64(now[i].Step) }
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(steps(b), steps(a)) })
	var moves []string
	for _, i := range order[:min(few, len(order))] {
		moves = append(moves, fmt.Sprintf("%s %d to %d", now[i].Name, before[i].Value, now[i].Value))
	}
	return strings.Join(moves, ", ")
}
