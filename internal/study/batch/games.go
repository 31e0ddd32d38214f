package batch

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"

	"conjure/internal/base/memory"
	"conjure/internal/base/notice"
	"conjure/movegen"
	"conjure/movegen/pgn"
)

const (
	maxBytes = 256 << 20
	// stretchLength is in positions: few enough to share one game among cores, and enough for a search to learn from the last.
	stretchLength = 12
)

// GameFile is games that have been checked. They are kept as text, which is far smaller than their trees.
type GameFile struct {
	// Games and Positions count what is good. A game has one position more than its main line has moves.
	Games, Positions int

	text     []byte
	fallback movegen.Rules
}

// ReadGames reads a file, or for "-" standard input. It tells notices of every bad game at once, before any work is done.
func ReadGames(path string, stdin io.Reader, fallback movegen.Rules, notices notice.Sink) (*GameFile, error) {
	text, err := readText(path, stdin)
	if err != nil {
		return nil, err
	}
	f := &GameFile{text: text, fallback: fallback}
	for game, err := range f.read() {
		if err != nil {
			if err := notices.Bad(path, err); err != nil {
				return nil, err
			}
			continue
		}
		for _, fault := range game.Faults() {
			notices.Printf("%s: %v; the rest of that variation is kept as a comment.", path, fault)
		}
		f.Games, f.Positions = f.Games+1, f.Positions+1
		for range game.MainLine() {
			f.Positions++
		}
	}
	if f.Games == 0 {
		return nil, errors.New(path + " has no game in PGN")
	}
	return f, nil
}

func readText(path string, in io.Reader) ([]byte, error) {
	tooLarge := fmt.Errorf("%s is larger than %d MiB", path, maxBytes>>20)
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		if info, err := file.Stat(); err == nil && info.Size() > maxBytes {
			return nil, tooLarge
		} else if err == nil {
			if err := memory.Check(2 * memory.Bytes(info.Size())); err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
		}
		in = file
	}
	text, err := io.ReadAll(io.LimitReader(in, maxBytes+1))
	if len(text) > maxBytes {
		return nil, tooLarge
	}
	return text, err
}

func (f *GameFile) read() iter.Seq2[*pgn.Game, error] {
	return pgn.Options{Fallback: f.fallback, KeepGoing: true}.Read(bytes.NewReader(f.text))
}

// Stretch is some positions in a row of a game's main line, with no null move between them.
type Stretch struct {
	Game   *pgn.Game
	Number int // of the game in the file, from 1
	// Play has made the moves up to the last position, and Length counts back from there.
	Play   *movegen.Game
	Length int
	// Ends says that the last position is the game's.
	Ends bool
}

// Stretches yields every position of the good games once, in order.
func (f *GameFile) Stretches() iter.Seq[Stretch] {
	return func(yield func(Stretch) bool) {
		number := 0
		for game, err := range f.read() {
			if number++; err != nil {
				continue
			}
			play, length := game.Root().Game(), 1
			for n := range game.MainLine() {
				if length == stretchLength || n.IsNull() {
					if !yield(Stretch{game, number, play.Clone(), length, false}) {
						return
					}
					length = 0
				}
				if length++; play.Play(n.Move()) != nil { // only a null move is not legal
					play = n.Game()
				}
			}
			if !yield(Stretch{game, number, play, length, true}) {
				return
			}
		}
	}
}
