package durable

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"conjure/internal/base/textfile"
)

// maxState is more than the bytes of any state.
const maxState = 16 << 20

// Format names a kind of state, and its latest version.
type Format struct {
	Name    string `json:"format"`
	Version int    `json:"version"`
}

// State is a small, locked JSON file in which a long run keeps its progress.
type State[T any] struct {
	locked *AtomicFile
	format Format
}

type envelope[T any] struct {
	Format
	State *T `json:"state"`
}

// OpenState claims a path, and returns what its file holds, or nil if there is none.
func OpenState[T any](path string, format Format) (*State[T], *T, error) {
	locked, err := Claim(path)
	if err != nil {
		return nil, nil, err
	}
	saved, err := readState[T](path, format)
	if err != nil {
		return nil, nil, errors.Join(err, locked.Release())
	}
	return &State[T]{locked, format}, saved, nil
}

func readState[T any](path string, format Format) (*T, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(textfile.NewReader(file), maxState))
	if err != nil {
		return nil, err
	}
	var found envelope[T]
	err = json.Unmarshal(text, &found)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		err = fmt.Errorf("line %d: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	}
	switch {
	case found.Name == format.Name && (found.Version < 1 || found.Version > format.Version):
		return nil, fmt.Errorf("%s has format version %d; this build reads up to version %d", path, found.Version, format.Version)
	case err != nil:
		return nil, fmt.Errorf("%s is damaged, or is not the state of %q: %w", path, format.Name, err)
	case found.Name != format.Name || found.State == nil:
		return nil, fmt.Errorf("%s is not the state of %q", path, format.Name)
	default:
		return found.State, nil
	}
}

// Save replaces the file.
func (s *State[T]) Save(state *T) error {
	text, err := json.MarshalIndent(envelope[T]{s.format, state}, "", "  ")
	if err != nil {
		return err
	}
	return s.locked.Replace(bytes.NewReader(append(text, '\n')))
}

// Release unlocks the file.
func (s *State[T]) Release() error { return s.locked.Release() }
