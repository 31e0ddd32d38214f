package movegen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"conjure/internal/base/phrase"
	"conjure/movegen/internal/design"
	"conjure/movegen/internal/fen"
	"conjure/movegen/internal/rulebook"
	"conjure/movegen/internal/tuned/chessfree60"
	"conjure/movegen/internal/tuned/creation"
	"conjure/movegen/internal/tuned/heaven"
)

// newRules returns a game's rules: those of a tuned generator if one implements its data, and otherwise the rulebook's.
func newRules(game *design.Game) Rules {
	rules := rulebook.NewRules(game)
	switch {
	case creation.Implements(game):
		return creation.New(rules)
	case chessfree60.Implements(game):
		return chessfree60.New(rules)
	case heaven.Implements(game):
		return heaven.New(rules)
	default:
		return &rules
	}
}

// builtInRules holds the rules of each row that has been asked for, so that a game always has the same.
var builtInRules sync.Map

func rulesOf(row *design.Game) Rules {
	r, made := builtInRules.Load(row)
	if !made {
		r, _ = builtInRules.LoadOrStore(row, newRules(row))
	}
	return r.(Rules)
}

func rulesOfAll(rows []*design.Game) (all []Rules) {
	for _, row := range rows {
		all = append(all, rulesOf(row))
	}
	return all
}

// Chess returns the rules of orthodox chess.
func Chess() Rules { return rulesOf(design.Chess) }

// Chess960 returns the rules of the shipped game of that name.
func Chess960() Rules { return named(Shipped(), "chess960") }

// Creation returns the rules of Creation Chess.
func Creation() Rules { return rulesOf(design.Creation) }

// ChessFree60 returns the rules of ChessFree60 on the 5x5 board.
func ChessFree60() Rules { return rulesOf(design.ChessFree60) }

// Heaven returns the rules of Heaven, variant A, in which only friends lend their moves. [Lookup] finds the other variants.
func Heaven() Rules { return rulesOf(design.Heaven) }

// derived holds the games that have been made while the program runs.
var derived = struct {
	sync.Mutex
	registered []Rules
	// recalled gives the games of one file the same rules, by their definition.
	recalled map[string]Rules
}{recalled: map[string]Rules{}}

// Variants returns the rules of the built-in games, orthodox chess first, and then of those from [Register].
func Variants() []Rules {
	derived.Lock()
	defer derived.Unlock()
	return slices.Concat(rulesOfAll(design.BuiltIn), derived.registered)
}

// Shipped returns the rules of the games in the variants file that comes with the program, such as crazyhouse and chess960.
// One from [Register] hides a shipped game of the same name.
func Shipped() []Rules { return rulesOfAll(design.Shipped()) }

// ShippedFile returns the text of that file.
func ShippedFile() string { return design.ShippedFile }

// Known returns the rules of every game that [Lookup] finds by name: [Variants], and then those of [Shipped] that are not hidden.
func Known() []Rules {
	own := Variants()
	return append(own, slices.DeleteFunc(Shipped(), func(r Rules) bool { return named(own, r.Name()) != nil })...)
}

// KnownNames returns the names of the games of [Known], in the same order. It is quicker, since it derives no rules.
func KnownNames() (names []string) {
	own := Variants()
	for _, r := range own {
		names = append(names, r.Name())
	}
	return append(names, slices.DeleteFunc(design.ShippedNames(), func(name string) bool { return named(own, name) != nil })...)
}

// Register makes a game from [Derive] known by its name to the whole program, in place
// of any earlier one of that name. It refuses the name of a built-in game.
func Register(r Rules) error {
	for _, row := range design.BuiltIn {
		if names := row.Names; r.Name() == names.UCI || r.Name() == names.XBoard || slices.Contains(names.PGN, r.Name()) {
			return fmt.Errorf("%s is a name of the built-in game %s", phrase.Quote(r.Name()), names.UCI)
		}
	}
	derived.Lock()
	defer derived.Unlock()
	derived.registered = append(slices.DeleteFunc(derived.registered, func(old Rules) bool { return old.Name() == r.Name() }), r)
	return nil
}

// Definition returns a line of text from which [Lookup] makes the same rules in any
// program, so it is what a file should store. For a built-in game it is the name. For
// a derived one it is like "strict:heaven; stuck = loss", where the base is built in.
func Definition(r Rules) string {
	return cmp.Or(design.Of(r).Definition, r.Name())
}

// Lookup returns the rules with a name, in any case, or with a [Definition]. Its error is a [*VariantError].
func Lookup(name string) (Rules, error) {
	if strings.Contains(name, ":") {
		r, err := recall(name)
		if err != nil {
			return nil, &VariantError{name, err}
		}
		return r, nil
	}
	if r := named(Variants(), name); r != nil {
		return r, nil
	}
	if r := named(Shipped(), name); r != nil {
		return r, nil
	}
	return nil, &VariantError{Name: name}
}

func named(among []Rules, name string) Rules {
	for _, r := range among {
		if strings.EqualFold(r.Name(), strings.TrimSpace(name)) {
			return r
		}
	}
	return nil
}

// recall returns the game of a definition: the registered or shipped one, if it has that.
func recall(definition string) (Rules, error) {
	const mostRecalled = 1000
	r, err := readDefinition(definition)
	if err != nil {
		return nil, err
	}
	derived.Lock()
	defer derived.Unlock()
	for _, among := range [][]Rules{derived.registered, Shipped()} {
		if known := named(among, r.Name()); known != nil && Definition(known) == Definition(r) {
			return known, nil
		}
	}
	if len(derived.recalled) == mostRecalled {
		clear(derived.recalled)
	}
	if derived.recalled[Definition(r)] == nil {
		derived.recalled[Definition(r)] = r
	}
	return derived.recalled[Definition(r)], nil
}

func readDefinition(text string) (Rules, error) {
	if len(text) > fen.MaxLength {
		return nil, fmt.Errorf("it is longer than %d bytes", fen.MaxLength)
	}
	parts, settings := strings.Split(text, ";"), map[string]string{}
	name, baseName, _ := strings.Cut(parts[0], ":")
	base := named(rulesOfAll(slices.Concat(design.BuiltIn, design.Shipped())), baseName)
	if base == nil {
		return nil, fmt.Errorf("its base %s is not a built-in game", phrase.Quote(strings.TrimSpace(baseName)))
	}
	for _, setting := range parts[1:] {
		if key, value, _ := strings.Cut(setting, "="); strings.TrimSpace(setting) != "" {
			settings[strings.TrimSpace(key)] = value
		}
	}
	return Derive(strings.TrimSpace(name), base, settings)
}
