package tune

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"conjure/internal/base/phrase"
	"conjure/internal/lab/match"
	"conjure/movegen"
	"conjure/search/engine"
)

// clockPrefix begins the names of the time management parameters, which matter only in games with a clock.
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

func tunedEngine(rules movegen.Rules, tuning string) (*engine.Engine, error) {
	e := engine.New()
	e.SetGame(movegen.NewGame(rules))
	return e, e.SetOption(match.TuningOption, tuning)
}

// Select returns the named tunables, with the values that a contestant has. With no names it returns all that affect its
// play.
func Select(rules movegen.Rules, contestant *match.Engine, names []string) (chosen []engine.Tunable, err error) {
	e, err := tunedEngine(rules, ownTuning(contestant))
	if err != nil {
		return nil, err
	}
	all := e.Tunables()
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

// optionFor returns the value of the option Tuning that sets the tunables.
func optionFor(tunables []engine.Tunable) string {
	var settings []string
	for _, t := range tunables {
		settings = append(settings, fmt.Sprint(t.Name, "=", t.Value))
	}
	return strings.Join(settings, ",")
}

// Result returns a contestant's parameters with the tuned values, in two forms. option is a value of the option Tuning, with
// the tunables that differ from the game's own. source is the game's map for search/internal/tuning/games.go.
func Result(rules movegen.Rules, contestant *match.Engine, tuned []engine.Tunable) (option, source string) {
	// Neither call can fail: Select has accepted the contestant's values, and the tuned ones are in range.
	usual, _ := tunedEngine(rules, "")
	now, _ := tunedEngine(rules, ownTuning(contestant)+" "+optionFor(tuned))
	changes := slices.DeleteFunc(now.Tunables(), func(t engine.Tunable) bool { return slices.Contains(usual.Tunables(), t) })
	return optionFor(changes), goMap(now.TuningOverrides())
}

func goMap(values map[string]int) string {
	const width = 120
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
