package openings

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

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
func ReadBook(path string, rules movegen.Rules, plies int) (*Book, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	book := &Book{rules: rules}
	if IsPGN(path) {
		err = book.readPGN(file, plies)
	} else {
		err = book.readEPD(file)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return book, nil
}

func (b *Book) readEPD(r io.Reader) error {
	records, err := epd.Read(r)
	if err != nil {
		return err
	}
	for _, record := range records {
		game, err := record.Game(b.rules)
		if err != nil {
			return err
		}
		if err := b.add(game); err != nil {
			return &epd.Error{Line: record.Line, Err: err}
		}
	}
	return nil
}

func (b *Book) readPGN(r io.Reader, plies int) error {
	for game, err := range pgn.Read(r, b.rules) {
		if err != nil {
			return err
		}
		play := game.End().Game()
		for play.Ply() > plies {
			play.Undo()
		}
		if err := b.add(play); err != nil {
			return fmt.Errorf("game %d: %w", b.Len()+1, err)
		}
	}
	if b.Len() == 0 {
		return errors.New("the file has no games")
	}
	return nil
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
