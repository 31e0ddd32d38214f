package movegen

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"conjure/board"
	"conjure/internal/base/phrase"
)

const (
	// maxFENLength bounds a FEN without its EPD tail, in bytes.
	maxFENLength = 4096
	// maxCounter leaves the counters room to grow within 32 bits.
	maxCounter = 999_999_999
	// castlingLetters are in the order of the rights' bits.
	castlingLetters = "KQkq"
)

// ParseFEN reads and validates a position. Trailing fields may be left out, and
// quotes round the text, an EPD tail and a note after ";", "(" or "{" are ignored.
// Castling rights, an en-passant square and facings that the board belies are
// corrected. Its error is a [*FENError].
func ParseFEN(r Rules, text string) (board.Position, error) {
	var p board.Position
	err := readFEN(r, &p, text)
	if err == nil {
		err = r.validate(&p)
	}
	if err != nil {
		return board.Position{}, &FENError{FEN: text, reason: err}
	}
	return p, nil
}

// FormatFEN returns the canonical FEN of p. The counters stop at 999,999,999, the most that [ParseFEN] reads.
func FormatFEN(r Rules, p *board.Position) string {
	g := r.Geometry()
	rows := make([]string, g.Ranks())
	for i := range rows {
		rows[i] = writeRow(g, p, g.Ranks()-1-i)
	}
	var rights []byte
	for i, letter := range []byte(castlingLetters) {
		if p.Castling()&(1<<i) != 0 {
			rights = append(rights, letter)
		}
	}
	return fmt.Sprintf("%s%s %c %s %s %d %d%s", strings.Join(rows, "/"), r.writeHoldings(p), "wb"[p.SideToMove()],
		orDash(rights), g.Name(p.EnPassant()), min(p.HalfmoveClock(), maxCounter), min(p.MoveNumber(), maxCounter), writeExtras(p))
}

// readFEN reads a position as it is written, and leaves it to be validated.
func readFEN(r Rules, p *board.Position, text string) error {
	text, _, hasSemicolon := strings.Cut(text, ";")
	if note := strings.IndexAny(text, "({"); note > 0 {
		text = text[:note]
	}
	if len(text) > maxFENLength {
		return fmt.Errorf("it is longer than %d bytes", maxFENLength)
	}
	fields := strings.Fields(plainDashes.Replace(strings.TrimFunc(text, isWrapping)))
	if len(fields) == 0 {
		return errors.New("it is empty")
	}
	placement, fields := fields[0], fields[1:]
	if len(fields) > 0 && strings.HasPrefix(fields[0], "[") {
		placement, fields = placement+fields[0], fields[1:]
	}
	if err := readPlacement(r, p, placement); err != nil {
		return err
	}
	return readFields(r, p, fields, hasSemicolon)
}

// plainDashes undoes what word processors make of a lone hyphen.
var plainDashes = strings.NewReplacer("–", "-", "—", "-", "−", "-")

func isWrapping(c rune) bool {
	return unicode.IsSpace(c) || strings.ContainsRune("\"'“”‘’\uFEFF", c)
}

// fieldReaders has a row for each field after the first. Only a game with
// lineups has the last two.
var fieldReaders = []struct {
	read    func(*board.Position, string) error
	numeric bool
}{
	{readSide, false}, {readCastling, false}, {readEnPassant, false}, {readHalfmoveClock, true}, {readMoveNumber, true},
	{readRookRuns, true}, {readPromotions, false},
}

// commonOpcodes start an EPD tail wherever they stand.
var commonOpcodes = []string{"am", "bm", "c0", "c9", "ce", "dm", "id", "pm", "pv", "sm"}

// readFields reads the fields after the first, up to an EPD tail. Any word may
// start a tail that has its semicolon, but not where a field could be a word:
// a mistyped field must not pass for an operation.
func readFields(r Rules, p *board.Position, fields []string, hasSemicolon bool) error {
	readers := fieldReaders
	if !r.Has(Lineups) {
		readers = readers[:len(readers)-2]
	}
	// Some published suites have lost the space in "- 0".
	const enPassant = 2
	if len(fields) > enPassant && len(fields[enPassant]) > 1 && strings.TrimRight(fields[enPassant], "0123456789") == "-" {
		fields = slices.Replace(fields, enPassant, enPassant+1, "-", fields[enPassant][1:])
	}
	for i, field := range fields {
		mayBeOpcode := hasSemicolon && len(field) > 1 && unicode.IsLetter(rune(field[0]))
		if slices.Contains(commonOpcodes, strings.ToLower(field)) || mayBeOpcode && (i == len(readers) || readers[i].numeric) {
			return nil
		}
		if i == len(readers) {
			return fmt.Errorf("%s follows the last field", phrase.Quote(field))
		}
		if err := readers[i].read(p, field); err != nil {
			return err
		}
	}
	return nil
}

func readSide(p *board.Position, field string) error {
	switch field {
	case "w", "W":
	case "b", "B":
		p.SetSideToMove(board.Black)
	default:
		return fmt.Errorf("the side to move is %s; expected w or b", phrase.Quote(field))
	}
	return nil
}

func readCastling(p *board.Position, field string) error {
	if field == "-" {
		return nil
	}
	const rookFiles = "HAha" // as Shredder-FEN writes the same rights
	for _, letter := range field {
		i := strings.IndexRune(castlingLetters+rookFiles, letter)
		if i < 0 {
			return fmt.Errorf("the castling rights are %s; expected - or letters from %s", phrase.Quote(field), castlingLetters)
		}
		p.SetCastling(p.Castling() | 1<<(i%len(castlingLetters)))
	}
	return nil
}

func readEnPassant(p *board.Position, field string) error {
	if field == "-" {
		return nil
	}
	s := board.Orthodox().Parse(field)
	if s == board.NoSquare {
		return fmt.Errorf("the en-passant square is %s; expected - or a square", phrase.Quote(field))
	}
	p.SetEnPassant(s)
	return nil
}

func readHalfmoveClock(p *board.Position, field string) error {
	clock, err := readCounter("halfmove clock", field)
	p.SetCounters(clock, p.MoveNumber())
	return err
}

func readMoveNumber(p *board.Position, field string) error {
	number, err := readCounter("move number", field)
	p.SetCounters(p.HalfmoveClock(), max(number, 1))
	return err
}

func readCounter(name, field string) (int, error) {
	if field == "-" {
		return 0, nil
	}
	n, err := strconv.Atoi(field)
	if err != nil || n < 0 || n > maxCounter {
		return 0, fmt.Errorf("the %s is %s; expected a number from 0 to %d", name, phrase.Quote(field), maxCounter)
	}
	return n, nil
}

// checkArmy refuses a side, in a game with royal kings, that has too many
// pieces or not exactly one king, counting those off the board.
func checkArmy(p *board.Position, c board.Color, piecesOff, kingsOff, limit int) error {
	switch kings := p.Pieces(c, board.King).Count() + kingsOff; {
	case kings == 0:
		return fmt.Errorf("%s has no king", c)
	case kings > 1:
		return fmt.Errorf("%s has %d kings", c, kings)
	}
	if total := p.ByColor(c).Count() + piecesOff; total > limit {
		return fmt.Errorf("%s has %d pieces; a side has at most %d", c, total, limit)
	}
	return nil
}

func errWaitingInCheck(p *board.Position) error {
	return fmt.Errorf("%s is in check but not to move", p.SideToMove().Other())
}
