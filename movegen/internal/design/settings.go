package design

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"conjure/internal/base/phrase"
	"conjure/internal/base/spec"
)

// The keys that every game has. They are spelt as in Fairy-Stockfish's variants file.
const (
	StartKey       = "startFen"
	occurrencesKey = "nFoldRule"
	movesKey       = "nMoveRule"
)

const (
	maxOccurrences = 100
	maxQuietMoves  = 1000
)

// IsKey reports whether a word, in any case, is a key of some game.
func IsKey(word string) bool {
	is := func(key string) bool { return strings.EqualFold(word, key) }
	return is(StartKey) || is(occurrencesKey) || is(movesKey) || slices.ContainsFunc(rulings, func(r ruling) bool { return is(r.key) })
}

// Choice is the key of a ruling with its values, of which the first is that of the built-in games.
type Choice struct {
	Key    string
	Values []string
}

// Choices returns those of the rulings that arise in g.
func (g *Game) Choices() (choices []Choice) {
	for _, r := range g.rulings() {
		choices = append(choices, Choice{r.key, r.values()})
	}
	return choices
}

func (g *Game) rulings() []ruling {
	return slices.DeleteFunc(slices.Clone(rulings), func(r ruling) bool { return !r.arises(&g.Rules) })
}

func (r *ruling) values() (values []string) {
	for _, reading := range r.readings {
		values = append(values, reading.value)
	}
	return values
}

// Set gives any key but [StartKey] a value. Case does not matter.
func (g *Game) Set(key, value string) (err error) {
	defer g.deriveFacts()
	switch {
	case strings.EqualFold(key, occurrencesKey):
		g.Draws.Occurrences, err = readCount(key, value, 2, maxOccurrences, 1)
		return err
	case strings.EqualFold(key, movesKey):
		g.Draws.Clock, err = readCount(key, value, 1, maxQuietMoves, 2)
		return err
	}
	own := []string{StartKey, occurrencesKey, movesKey}
	for _, r := range g.rulings() {
		if strings.EqualFold(key, r.key) {
			return g.settle(r, value)
		}
		own = append(own, r.key)
	}
	fault := "unknown key " + phrase.Quote(key)
	if IsKey(key) {
		fault = fmt.Sprintf("the key %s is for another family of games", phrase.Quote(key))
	}
	return fmt.Errorf("%s; the keys of %s are %s", fault, g.Name(), strings.Join(own, ", "))
}

// readCount returns a number times a unit, or [spec.Never] for 0.
func readCount(key, value string, least, most, unit int) (int, error) {
	switch n, err := strconv.Atoi(value); {
	case err != nil || n != 0 && (n < least || n > most):
		return 0, fmt.Errorf("%s takes a number from %d to %d, or 0 for no such draw, not %s", key, least, most, phrase.Quote(value))
	case n == 0:
		return spec.Never, nil
	default:
		return n * unit, nil
	}
}

var truthWords = map[string]string{"yes": "true", "on": "true", "1": "true", "no": "false", "off": "false", "0": "false"}

func (g *Game) settle(r ruling, value string) error {
	n := slices.IndexFunc(r.values(), func(word string) bool {
		return strings.EqualFold(value, word) || truthWords[strings.ToLower(value)] == word
	})
	if n < 0 {
		return fmt.Errorf("%s takes %s, not %s", r.key, phrase.Series(r.values(), "or"), phrase.Quote(value))
	}
	r.set(&g.Rules, n)
	return nil
}

// Sentence tells a player how g settles the ruling with a key. It is "" if the built-in games settle it in the same way.
func (g *Game) Sentence(key string) string {
	for _, r := range g.rulings() {
		if r.key == key {
			return r.readings[r.get(&g.Rules)].sentence
		}
	}
	return ""
}

// HasRulesOf reports whether g has the [Rules] of another game, but for the rulings with some keys.
func (g *Game) HasRulesOf(other *Game, except ...string) bool {
	rules := g.Rules
	for _, r := range rulings {
		if slices.Contains(except, r.key) && r.arises(&rules) && r.arises(&other.Rules) {
			r.set(&rules, r.get(&other.Rules))
		}
	}
	return reflect.DeepEqual(&rules, &other.Rules)
}

// Define writes the definition of a game that is derived from the built-in root, and the sentences that
// tell what differs. ownStart says that the game begins elsewhere than root would under its rules.
func (g *Game) Define(root *Game, ownStart bool) {
	settings := []string{g.Name() + ":" + root.Name()}
	g.Origin.Base, g.Origin.Changes = root.Name(), nil
	note := func(key, value, sentence string) {
		settings, g.Origin.Changes = append(settings, key+" = "+value), append(g.Origin.Changes, sentence)
	}
	for _, r := range g.rulings() {
		if n := r.get(&g.Rules); n != r.get(&root.Rules) {
			note(r.key, r.readings[n].value, r.readings[n].sentence)
		}
	}
	switch n := g.Draws.Occurrences; n {
	case root.Draws.Occurrences:
	case spec.Never:
		note(occurrencesKey, "0", "Repeating a position never draws.")
	default:
		note(occurrencesKey, strconv.Itoa(n), fmt.Sprintf("A position seen %d times is a draw.", n))
	}
	switch plies := g.Draws.Clock; plies {
	case root.Draws.Clock:
	case spec.Never:
		note(movesKey, "0", "There is no fifty-move rule.")
	default:
		note(movesKey, strconv.Itoa(plies/2), fmt.Sprintf("The game is drawn when each side has moved %d times without progress, such as a capture.", plies/2))
	}
	if ownStart {
		note(StartKey, g.Start, "The game begins from another position.")
	}
	g.Definition = strings.Join(settings, phrase.Separator)
}
