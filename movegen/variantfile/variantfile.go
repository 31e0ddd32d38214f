// Package variantfile reads variants files, in which each section derives a game
// from another. docs/inventing.md lists the keys.
//
//	[strict:heaven]
//	# a player with no move loses, instead of passing
//	stuck = loss
//
// A base is built in, or is defined anywhere in the same file. Text is UTF-8, or
// UTF-16 after a byte-order mark, with any system's line ends.
package variantfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"conjure/internal/base/phrase"
	"conjure/internal/base/spec"
	"conjure/movegen"
)

// Error is a fault in a line.
type Error struct {
	Line int // counted from 1
	Err  error
}

// Error names the line and the cause.
func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

// Unwrap returns the cause, which may be a [*movegen.KeyError].
func (e *Error) Unwrap() error { return e.Err }

// Load reads a file and gives its games to [movegen.Register]: all of them or, after an error, none.
func Load(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	games, err := Read(file)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	absolute, err := filepath.Abs(path)
	for i := 0; i < len(games) && err == nil; i++ {
		spec.Of(games[i]).Origin.File = absolute
		err = movegen.Register(games[i])
	}
	return err
}

// Read returns the games of a file in its order. It may have 1 MiB and 1000 games. A fault in a line is an [*Error].
func Read(r io.Reader) (games []movegen.Rules, err error) {
	sections, err := readSections(r)
	if err != nil {
		return nil, err
	}
	for _, s := range sections {
		if err := s.derive(sections, nil); err != nil {
			return nil, err
		}
		games = append(games, s.rules)
	}
	return games, nil
}

// derive sets s.rules. waiting names the sections that rest on s.
func (s *section) derive(all []*section, waiting []string) error {
	if s.rules != nil {
		return nil
	}
	if owner := builtIn(s.name); owner != nil {
		return &Error{s.line, fmt.Errorf("%s is a name of the built-in game %s; choose another", phrase.Quote(s.name), owner.Name())}
	}
	if start := slices.Index(waiting, s.name); start >= 0 {
		return &Error{s.line, fmt.Errorf("the bases form a cycle: %s", phrase.Clip(strings.Join(append(waiting[start:], s.name), " derives from "), 400))}
	}
	base := builtIn(s.base)
	if parent := find(all, s.base); parent != nil && base == nil {
		if err := parent.derive(all, append(waiting, s.name)); err != nil {
			return err
		}
		base = parent.rules
	}
	if base == nil {
		return &Error{s.line, fmt.Errorf("unknown base %s, which is neither built in nor in this file", phrase.Quote(s.base))}
	}
	var err error
	if s.rules, err = movegen.Derive(s.name, base, s.settings); err == nil {
		return nil
	}
	if fault, ok := errors.AsType[*movegen.KeyError](err); ok {
		return &Error{s.lines[strings.ToLower(fault.Key)], err}
	}
	return &Error{s.line, err}
}

// builtIn returns the game that has a name anywhere, or nil.
func builtIn(name string) movegen.Rules {
	for _, r := range movegen.Variants() {
		if names := spec.Of(r).Names; movegen.Definition(r) == r.Name() && (name == names.UCI || name == names.XBoard || slices.Contains(names.PGN, name)) {
			return r
		}
	}
	return nil
}
