package movegen

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"conjure/board"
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
// quotes round the text and an EPD tail are ignored. Castling rights, an
// en-passant square and facings that the board belies are corrected.
func ParseFEN(r Rules, text string) (board.Position, error) {
	var p board.Position
	if err := readFEN(r, &p, text); err != nil {
		return board.Position{}, fmt.Errorf("bad FEN: %w", err)
	}
	return p, nil
}

// FormatFEN returns the canonical FEN of p.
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
		orDash(rights), g.Name(p.EnPassant()), p.HalfmoveClock(), p.MoveNumber(), writeExtras(p))
}

func readFEN(r Rules, p *board.Position, text string) error {
	text, _, hasTail := strings.Cut(text, ";")
	if len(text) > maxFENLength {
		return fmt.Errorf("it is longer than %d bytes", maxFENLength)
	}
	fields := strings.Fields(strings.TrimFunc(text, isWrapping))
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
	for i, read := range fieldReaders(r) {
		if len(fields) == 0 || i > 0 && startsEPDTail(fields, hasTail) {
			return r.validate(p)
		}
		if err := read(p, fields[0]); err != nil {
			return err
		}
		fields = fields[1:]
	}
	if len(fields) > 0 && !startsEPDTail(fields, hasTail) {
		return fmt.Errorf("%s follows the last field", quote(fields[0]))
	}
	return r.validate(p)
}

func isWrapping(c rune) bool {
	return unicode.IsSpace(c) || strings.ContainsRune("\"'“”‘’\uFEFF", c)
}

// startsEPDTail reports whether fields begin with an EPD operation: a common
// one, or any longer word if a semicolon follows.
func startsEPDTail(fields []string, hasSemicolon bool) bool {
	word := strings.ToLower(fields[0])
	if slices.Contains([]string{"bm", "am", "dm", "id", "ce", "pv", "pm", "sm", "c0", "c9"}, word) {
		return true
	}
	isField := strings.Trim(word, "kqrbnha") == "" || len(word) == 2 && len(fields) == 1
	return hasSemicolon && !isField && len(word) > 1 && unicode.IsLetter(rune(word[0])) && !isSquareName(word)
}

func isSquareName(word string) bool { return board.Orthodox().Parse(word) != board.NoSquare }

// fieldReaders returns a reader for each field after the first.
func fieldReaders(r Rules) []func(*board.Position, string) error {
	readers := []func(*board.Position, string) error{readSide, readCastling, readEnPassant, readHalfmoveClock, readMoveNumber}
	if r.Family() == FamilyChessFree60 {
		readers = append(readers, readRookRuns, readPromotions)
	}
	return readers
}

func readSide(p *board.Position, field string) error {
	switch field {
	case "w", "W":
	case "b", "B":
		p.SetSideToMove(board.Black)
	default:
		return fmt.Errorf("the side to move is %s; expected w or b", quote(field))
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
			return fmt.Errorf("the castling rights are %s; expected - or letters from %s", quote(field), castlingLetters)
		}
		p.SetCastling(p.Castling() | 1<<(i%len(castlingLetters)))
	}
	return nil
}

func readEnPassant(p *board.Position, field string) error {
	if field != "-" && !isSquareName(field) {
		return fmt.Errorf("the en-passant square is %s; expected - or a square", quote(field))
	}
	p.SetEnPassant(board.Orthodox().Parse(field))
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
		return 0, fmt.Errorf("the %s is %s; expected a number from 0 to %d", name, quote(field), maxCounter)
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
