package match

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"conjure/internal/base/phrase"
	"conjure/internal/lab/uciclient"
)

const optionPrefix = "option."

// Engine describes how to run one of the engines of a match.
type Engine struct {
	Name    string
	Command string // "" for Conjure itself
	Args    []string
	Dir     string
	Options []Setting
	Limits  Limits
}

// Setting is a value for one of an engine's options.
type Setting struct{ Name, Value string }

// UnmarshalText reads a description such as "cmd=./new name=new option.Hash=32".
func (e *Engine) UnmarshalText(text []byte) error {
	words, err := uciclient.SplitWords(string(text))
	if err != nil {
		return err
	}
	*e = Engine{}
	for i := 0; i < len(words); i++ {
		word := words[i]
		// The spaces in an option's name need no quotes.
		for strings.HasPrefix(word, optionPrefix) && !strings.Contains(word, "=") && i+1 < len(words) {
			i++
			word += " " + words[i]
		}
		key, value, found := strings.Cut(word, "=")
		switch {
		case found:
			err = e.Set(key, value)
		case i == 0:
			e.Command = word
		default:
			return fmt.Errorf("%s is not KEY=VALUE; put quotes round a value with spaces, as in cmd='my dir/engine'", phrase.Quote(word))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
	}
	return nil
}

// Set takes one KEY=VALUE of a description.
func (e *Engine) Set(key, value string) (err error) {
	if name, isOption := strings.CutPrefix(key, optionPrefix); isOption {
		e.Options = append(e.Options, Setting{name, value})
		return nil
	}
	if value == "" && key != "arg" {
		return errors.New("the value is missing")
	}
	switch key {
	case "cmd":
		e.Command = value
	case "arg":
		e.Args = append(e.Args, value)
	case "args":
		var args []string
		args, err = uciclient.SplitWords(value)
		e.Args = append(e.Args, args...)
	case "dir":
		e.Dir = value
	case "name":
		if e.Name = value; !utf8.ValidString(value) || strings.ContainsFunc(value, unicode.IsControl) {
			err = fmt.Errorf("%s is not printable", phrase.Quote(value))
		}
	case "tc":
		err = e.Limits.Control.UnmarshalText([]byte(value))
	case "movetime":
		e.Limits.MoveTime, err = ParseDuration(value, time.Millisecond)
	case "nodes":
		e.Limits.Nodes, err = parseCount(value, 63)
	case "depth":
		var depth uint64
		depth, err = parseCount(value, 15)
		e.Limits.Depth = int(depth)
	default:
		err = errors.New("unknown key; the keys are cmd, arg, args, dir, name, tc, movetime, nodes, depth and option.NAME")
	}
	return err
}

func parseCount(text string, bits int) (uint64, error) {
	n, err := strconv.ParseUint(text, 10, bits)
	if err != nil || n == 0 {
		return 0, fmt.Errorf("%s is not a number from 1 to %d", phrase.Quote(text), uint64(1)<<bits-1)
	}
	return n, nil
}

// String returns the settings that affect the engine's play. It leaves out the command and folder, which differ between machines.
func (e *Engine) String() string {
	words := []string{e.Name, e.Limits.String()}
	for _, option := range e.Options {
		words = append(words, optionPrefix+option.Name+"="+option.Value)
	}
	return strings.Join(words, " ")
}

// Inherit takes from common the settings that the engine does not have itself. The limits are left to [Limits.Or].
func (e *Engine) Inherit(common Engine) {
	e.Command, e.Dir = cmp.Or(e.Command, common.Command), cmp.Or(e.Dir, common.Dir)
	e.Args = slices.Concat(common.Args, e.Args)
	inherited := slices.DeleteFunc(slices.Clone(common.Options), func(shared Setting) bool {
		return slices.ContainsFunc(e.Options, func(own Setting) bool { return strings.EqualFold(own.Name, shared.Name) })
	})
	e.Options = append(inherited, e.Options...)
}

// Complete fills in the engines' defaults: Conjure as the command, a unique name, and the shared limits for an engine that has none.
func Complete(engines []Engine, shared Limits) error {
	var names []string
	for i := range engines {
		e := &engines[i]
		if e.Name = phrase.Safe(e.Name); e.Name != "" && slices.Contains(names, e.Name) {
			return fmt.Errorf("two engines have the name %s", phrase.Quote(e.Name))
		}
		names = append(names, e.Name)
	}
	for i := range engines {
		e := &engines[i]
		base := phrase.Safe(filepath.Base(cmp.Or(e.Command, "conjure")))
		if suffix := filepath.Ext(base); strings.EqualFold(suffix, ".exe") && suffix != base {
			base = strings.TrimSuffix(base, suffix)
		}
		for n, name := 2, base; e.Name == ""; n, name = n+1, fmt.Sprintf("%s-%d", base, n) {
			if !slices.Contains(names, name) {
				e.Name, names = name, append(names, name)
			}
		}
		e.Limits = cmp.Or(e.Limits, shared)
		if err := e.locate(); err != nil {
			return err
		}
	}
	return nil
}

// locate makes the command independent of the engine's working directory.
func (e *Engine) locate() (err error) {
	switch {
	case e.Command == "":
		e.Command, err = os.Executable()
	case e.Dir != "" && filepath.Base(e.Command) != e.Command:
		e.Command, err = filepath.Abs(e.Command)
	}
	return err
}
