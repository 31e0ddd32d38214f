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
	// segmentLength is in positions. It is short enough to spread one game over several cores, and long enough for
	// most searches to reuse the hash table of the one before.
	segmentLength = 12
)

// GameFile holds the games of a PGN file. They are kept as text, which takes far less memory than their trees.
type GameFile struct {
	// Games and Positions count only the valid games. A game has one position more than its main line has moves.
	Games, Positions int

	text     []byte
	fallback movegen.Rules
}

// ReadGames reads a PGN file, or standard input for "-". It reports every bad game to notices now, before any time is spent on searching.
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

// Segment is a run of consecutive positions in a game's main line, with no null move between them.
type Segment struct {
	Game   *pgn.Game
	Number int // of the game in the file, from 1
	// Play is at the segment's last position, and Length is the number of positions.
	Play   *movegen.Game
	Length int
	// Ends says that this is the game's last segment.
	Ends bool
}

// Segments yields every position of the good games once, in order.
func (f *GameFile) Segments() iter.Seq[Segment] {
	return func(yield func(Segment) bool) {
		number := 0
		for game, err := range f.read() {
			if number++; err != nil {
				continue
			}
			play, length := game.Root().Game(), 1
			for n := range game.MainLine() {
				if length == segmentLength || n.IsNull() {
					if !yield(Segment{game, number, play.Clone(), length, false}) {
						return
					}
					length = 0
				}
				if length++; play.Play(n.Move()) != nil { // only a null move is not legal
					play = n.Game()
				}
			}
			if !yield(Segment{game, number, play, length, true}) {
				return
			}
		}
	}
}
