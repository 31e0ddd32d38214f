package openings

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"conjure/internal/base/memory"
	"conjure/internal/base/notice"
	"conjure/movegen"
	"conjure/movegen/epd"
	"conjure/movegen/pgn"
)

// Book is a list of openings from a file. It starts again after its last.
type Book struct {
	rules movegen.Rules
	lines []line
}

// line is an opening as text, which is far smaller than a game.
type line struct{ fen, moves string }

// Uncut is more plies than any game has.
const Uncut = math.MaxInt

// StartPosition returns the book whose only opening is a variant's start position.
func StartPosition(rules movegen.Rules) *Book {
	book := &Book{rules: rules}
	must(book.add(movegen.NewGame(rules)))
	return book
}

// IsPGN reports whether a file's name says that it holds PGN.
func IsPGN(path string) bool { return strings.EqualFold(filepath.Ext(path), ".pgn") }

// ReadBook reads a PGN file, if its name ends in .pgn, or else an EPD file.
// Games are cut after the given number of plies, which may be [Uncut]. Every
// opening must be of the variant, and must not be over.
func ReadBook(path string, rules movegen.Rules, plies int, notices notice.Sink) (*Book, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	book := &Book{rules: rules}
	faults := book.readEPD(file)
	if IsPGN(path) {
		faults = book.readPGN(file, plies)
	}
	for fault := range faults {
		if !errors.As(fault, new(*epd.Error)) && !errors.As(fault, new(*pgn.Error)) {
			return nil, fmt.Errorf("%s: %w", path, fault)
		}
		if err := notices.Bad(path, fault); err != nil {
			return nil, err
		}
	}
	if book.Len() == 0 {
		return nil, fmt.Errorf("%s: the file has no games to start from", path)
	}
	return book, nil
}

// readEPD adds the good openings, and yields the faults of the others.
func (b *Book) readEPD(file *os.File) iter.Seq[error] {
	return func(yield func(error) bool) {
		for record, err := range epd.Scan(file) {
			if err == nil {
				err = b.addRecord(record)
			}
			if err != nil && !yield(err) {
				return
			}
		}
	}
}

func (b *Book) addRecord(record epd.Record) error {
	game, err := record.Game(b.rules)
	if err != nil {
		return err
	}
	if err := b.add(game); err != nil {
		return &epd.Error{Line: record.Line, Err: err}
	}
	return nil
}

// readPGN is [Book.readEPD] for games.
func (b *Book) readPGN(file *os.File, plies int) iter.Seq[error] {
	return func(yield func(error) bool) {
		var growth memory.Growth
		if info, err := file.Stat(); err == nil {
			growth.Total = info.Size()
		}
		number := 0
		for game, err := range (pgn.Options{Fallback: b.rules, Cut: true, Plies: plies, KeepGoing: true}).Read(file) {
			if number++; err == nil {
				if err = b.add(game.End().Game()); err != nil {
					err = &pgn.Error{Game: number, Line: game.Line(), Err: err}
				}
			}
			done, _ := file.Seek(0, io.SeekCurrent) // a pipe's is unknown
			if err = cmp.Or(growth.Check(done), err); err != nil && !yield(err) {
				return
			}
		}
	}
}

func (b *Book) add(game *movegen.Game) error {
	if game.Rules() != b.rules {
		return fmt.Errorf("the variant is %s, not %s", game.Rules().Name(), b.rules.Name())
	}
	if game.Result().Over() {
		return fmt.Errorf("no game can start here: it is already %s", game.Result())
	}
	b.lines = append(b.lines, line{movegen.FormatFEN(b.rules, game.Start()), strings.Join(movegen.FormatMoves(b.rules, game.Moves()), " ")})
	return nil
}

// Len returns the number of openings.
func (b *Book) Len() int { return len(b.lines) }

// Shuffle puts the openings in an order that depends on the seed alone.
func (b *Book) Shuffle(seed uint64) {
	rand.New(rand.NewPCG(seed, 0)).Shuffle(b.Len(), func(i, j int) { b.lines[i], b.lines[j] = b.lines[j], b.lines[i] })
}

// Opening returns a new game that has played the opening with an index counted from 0.
func (b *Book) Opening(index int) *movegen.Game {
	line := b.lines[index%b.Len()]
	game, err := movegen.NewGameFromFEN(b.rules, line.fen)
	must(err)
	must(game.PlayText(strings.Fields(line.moves)...))
	return game
}

// String describes the openings and their order, whatever the file is called.
func (b *Book) String() string {
	hash := sha256.New()
	for _, line := range b.lines {
		fmt.Fprintln(hash, line.fen, line.moves)
	}
	return fmt.Sprintf("book %x", hash.Sum(nil)[:4])
}
