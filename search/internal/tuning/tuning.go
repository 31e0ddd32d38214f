package tuning

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"conjure/internal/base/phrase"
	"conjure/internal/base/spec"
)

// Declaration is what the tag of a parameter says.
type Declaration struct {
	Name                    string
	Default, Min, Max, Step int
}

// Declarations returns those of all the parameters, in the order of the fields. The list is shared.
var Declarations = sync.OnceValue(func() []Declaration {
	parameters := reflect.TypeFor[Parameters]()
	list := make([]Declaration, parameters.NumField())
	for i := range list {
		field, d := parameters.Field(i), &list[i]
		d.Name = field.Name
		numbers := strings.Fields(field.Tag.Get("tune"))
		for j, number := range []*int{&d.Default, &d.Min, &d.Max, &d.Step} {
			*number, _ = strconv.Atoi(numbers[j]) // a test reads every tag
		}
	}
	return list
})

// For returns a game's parameters: the defaults, with the game's own values in place of some.
func For(game spec.Game) (p Parameters) {
	for i, d := range Declarations() {
		p.field(i).SetInt(int64(d.Default))
	}
	for name, value := range spec.Entry(byGame, game) {
		if err := p.Set(name, value); err != nil {
			panic(err) // a fault of the build
		}
	}
	return p
}

func (p *Parameters) field(index int) reflect.Value { return reflect.ValueOf(p).Elem().Field(index) }

// Value returns the parameter that has an index in [Declarations].
func (p *Parameters) Value(index int) int { return int(p.field(index).Int()) }

// Set changes a parameter. Case does not matter in its name.
func (p *Parameters) Set(name string, value int) error {
	i := slices.IndexFunc(Declarations(), func(d Declaration) bool { return len(d.Name) == len(name) && strings.EqualFold(d.Name, name) })
	if i < 0 {
		return fmt.Errorf("there is no search parameter %s", phrase.Quote(name))
	}
	if d := Declarations()[i]; value < d.Min || value > d.Max {
		return fmt.Errorf("%s must be from %d to %d, not %d", d.Name, d.Min, d.Max, value)
	}
	p.field(i).SetInt(int64(value))
	return nil
}

// SetAll changes the parameters in a list such as "FiftyMoveDamping=40, LMPBase=50". Commas and spaces both separate.
func (p *Parameters) SetAll(list string) error {
	for setting := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		name, number, _ := strings.Cut(setting, "=")
		value, err := strconv.Atoi(number)
		if err != nil {
			return fmt.Errorf("%s is not NAME=NUMBER", phrase.Quote(setting))
		}
		if err := p.Set(name, value); err != nil {
			return err
		}
	}
	return nil
}
