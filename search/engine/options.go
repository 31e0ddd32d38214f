package engine

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"conjure/internal/base/memory"
	"conjure/internal/base/phrase"
	"conjure/movegen"
	"conjure/search"
	"conjure/search/syzygy"
)

// OptionType is the sort of value that an option takes, by its name in UCI.
type OptionType string

// The types of option.
const (
	Spin   OptionType = "spin"   // a whole number from Min to Max
	Check  OptionType = "check"  // true or false
	Combo  OptionType = "combo"  // one of Choices
	Button OptionType = "button" // none: setting it does something
	String OptionType = "string" // any text
)

// Option describes a setting of the engine.
type Option struct {
	Name     string
	Type     OptionType
	Default  string
	Min, Max int
	Choices  []string
}

const (
	variantOption  = "UCI_Variant"
	shuffledOption = "UCI_Chess960"
	hashOption     = "Hash"
	threadsOption  = "Threads"
	multiPVOption  = "MultiPV"
	overheadOption = "Move Overhead"
)

// SkipBadVariantsOption says whether a variants file is loaded without its faulty games, or else not at all. The engine only stores it.
const SkipBadVariantsOption = "Skip Bad Variants"

// option is an Option with its effect. apply gets a valid value, and puts it into effect or returns an error. If
// apply is nil, the value is only stored.
type option struct {
	Option
	apply func(e *Engine, value string) error
}

var options = append([]option{
	{Option{Name: variantOption, Type: Combo, Default: movegen.Chess().Name()}, (*Engine).chooseVariant},
	{Option{Name: shuffledOption, Type: Check, Default: "false"}, (*Engine).switchCastling},
	{spin(hashOption, 16, 1, 1<<17), (*Engine).resizeHash},
	{Option{Name: "Clear Hash", Type: Button}, func(e *Engine, _ string) error { e.searcher.Clear(); return nil }},
	{spin(threadsOption, 1, 1, 256), (*Engine).checkThreads},
	{spin(multiPVOption, 1, 1, movegen.MaxMoves), nil},
	{Option{Name: "Ponder", Type: Check, Default: "false"}, nil},
	{spin(overheadOption, 10, 0, 10_000), nil},
	{spin(skillOption, search.MaxWeakness, 0, search.MaxWeakness), nil},
	{Option{Name: limitOption, Type: Check, Default: "false"}, nil},
	{spin(eloOption, 1500, levelRatings[0].elo, levelRatings[len(levelRatings)-1].elo), nil},
	{Option{Name: analysisOption, Type: Check, Default: "false"}, nil},
	{Option{Name: opponentOption, Type: String, Default: emptyText}, nil},
	{spin(contemptOption, 0, -search.MaxContempt, search.MaxContempt), nil},
	{Option{Name: networkOption, Type: Check, Default: "true"}, (*Engine).switchEvaluation},
	{Option{Name: evalFileOption, Type: String, Default: emptyText}, (*Engine).setEvalFile},
	{Option{Name: bookOption, Type: Check, Default: "false"}, nil},
	{Option{Name: tablePathOption, Type: String, Default: emptyText}, (*Engine).openTables},
	{spin(probeDepthOption, 1, 1, search.MaxDepth), nil},
	{spin(probeLimitOption, syzygy.MaxMen, 0, syzygy.MaxMen), nil},
	{Option{Name: fiftyMoveOption, Type: Check, Default: "true"}, nil},
	{Option{Name: SkipBadVariantsOption, Type: Check, Default: "false"}, nil},
	{Option{Name: tuningOption, Type: String, Default: emptyText}, (*Engine).retune},
}, tuningOptions()...)

func spin(name string, preset, least, most int) Option {
	return Option{Name: name, Type: Spin, Default: strconv.Itoa(preset), Min: least, Max: most}
}

// Options lists the engine's options.
func Options() []Option {
	list := make([]Option, len(options))
	for i, o := range options {
		if list[i] = o.Option; o.Name == variantOption {
			list[i].Choices = movegen.KnownNames()
		}
	}
	return list
}

func findOption(name string) *option {
	for i := range options {
		if strings.EqualFold(options[i].Name, strings.Join(strings.Fields(name), " ")) {
			return &options[i]
		}
	}
	return nil
}

// Option returns the present value of an option, or "" if there is no such option.
func (e *Engine) Option(name string) string {
	if o := findOption(name); o != nil {
		return e.values[o.Name]
	}
	return ""
}

// SetOption sets an option; case matters in neither name nor choice. A number
// out of range is set to the nearest end of the range, and reported as an
// error. After any other error the option keeps its value.
func (e *Engine) SetOption(name, value string) error {
	o := findOption(name)
	if o == nil {
		return fmt.Errorf("unknown option %s", phrase.Quote(name))
	}
	value, problem := o.normalize(strings.TrimSpace(value))
	if problem != nil && value == "" {
		return problem
	}
	if o.apply != nil {
		if err := o.apply(e, value); err != nil {
			return fmt.Errorf("%s is unchanged: %w", o.Name, err)
		}
	}
	e.values[o.Name] = value
	e.configure()
	return problem
}

// normalize returns the canonical form of a value. With an error, it returns the value to use instead, or "" if there is none.
func (o *option) normalize(value string) (canonical string, problem error) {
	switch o.Type {
	case Spin:
		n, err := strconv.Atoi(value)
		if err != nil && !errors.Is(err, strconv.ErrRange) {
			return "", fmt.Errorf("%s takes a whole number from %d to %d, not %s", o.Name, o.Min, o.Max, phrase.Quote(value))
		}
		clamped := min(max(n, o.Min), o.Max)
		if clamped != n {
			problem = fmt.Errorf("%s %s is outside %d to %d; using %d", o.Name, phrase.Excerpt(value), o.Min, o.Max, clamped)
		}
		return strconv.Itoa(clamped), problem
	case Check:
		on, err := strconv.ParseBool(strings.ToLower(value))
		if err != nil {
			return "", fmt.Errorf("%s takes true or false, not %s", o.Name, phrase.Quote(value))
		}
		return strconv.FormatBool(on), nil
	case Combo:
		return strings.ToLower(value), nil
	case Button:
		return "", nil
	default:
		return value, nil
	}
}

// number returns the value of a spin option, which is always valid.
func (e *Engine) number(name string) int {
	n, _ := strconv.Atoi(e.values[name])
	return n
}

func (e *Engine) configure() {
	e.searcher.Configure(search.Settings{
		Hash: e.number(hashOption), Threads: e.number(threadsOption), MultiPV: e.number(multiPVOption),
		Weakness: e.weakness(), Contempt: e.contempt(), Tablebase: e.tablebase(),
		MoveOverhead: time.Duration(e.number(overheadOption)) * time.Millisecond,
	})
}

func (e *Engine) chooseVariant(name string) error { return e.choose(name, e.isOn(shuffledOption)) }

func (e *Engine) switchCastling(value string) error {
	if value == e.values[shuffledOption] { // GUIs send it before every game
		return nil
	}
	return e.choose(cmp.Or(e.chosen, movegen.Chess().Name()), value == "true")
}

// choose changes to a game, with the castling of Chess960 if that is asked for and the game has any.
func (e *Engine) choose(name string, shuffled bool) error {
	rules, err := movegen.Lookup(name)
	if err == nil && shuffled {
		rules, err = movegen.Shuffled(rules)
	}
	if err == nil {
		e.setVariant(rules)
		e.chosen = name
	}
	return err
}

// resizeHash allocates the new table at once, so that no search loses time to that. The old table's memory is returned to the system first.
func (e *Engine) resizeHash(value string) error {
	size, _ := strconv.Atoi(value)
	growth := size - e.number(hashOption)
	if growth == 0 {
		return nil
	}
	if growth > 0 {
		if err := memory.Check(memory.Bytes(size) * memory.MiB); err != nil {
			return err
		}
	}
	e.values[hashOption] = value
	e.configure()
	debug.FreeOSMemory()
	e.Prepare()
	return nil
}

// checkThreads refuses threads that there is no memory for.
func (e *Engine) checkThreads(value string) error {
	const threadSize = 4 * memory.MiB
	threads, _ := strconv.Atoi(value)
	if added := min(threads, runtime.GOMAXPROCS(0)) - e.number(threadsOption); added > 0 {
		return memory.Check(memory.Bytes(added) * threadSize)
	}
	return nil
}
