// Package epd reads files of positions, one to a line: perft suites, tactics
// suites and opening books. A line is a FEN of any variant, whole or cut short,
// followed by operations:
//
//	8/8/8/8/8/k7/8/K7 w - - 0 1 ;D1 1 ;D2 5
//	6k1/5ppp/8/8/8/8/8/R3K3 w Q - bm Ra8#; id "back rank; easy";
//
// Blank lines are skipped, and so are comments: from a word that begins with
// "#" or "//" to the end of its line, and lines that begin with "%" or ";". A
// mate's length, as in "bm #2", is no comment. Notes are skipped too: text in
// brackets after the FEN, and a field that does not begin with a letter.
// Text is UTF-8, or UTF-16 after a byte-order mark, with any system's line ends.
package epd

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"

	"conjure/internal/base/memory"
	"conjure/internal/base/textfile"
	"conjure/movegen"
)

// The limits on a file.
const (
	maxFileBytes = 256 << 20
	maxLineBytes = 64 << 10
	maxRecords   = 4_000_000
)

var errTooLarge = fmt.Errorf("the file is larger than %d MiB", maxFileBytes>>20)

// Error is a fault in a line.
type Error struct {
	Line int // counted from 1
	Err  error
}

// Error names the line and the cause.
func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

// Unwrap returns the cause, which may be a [*movegen.FENError].
func (e *Error) Unwrap() error { return e.Err }

// Record is one position with its operations.
type Record struct {
	Line       int    // counted from 1
	FEN        string // not yet validated: see [Record.Game]
	Operations []Operation
}

// Operation is an opcode with its operands, such as "bm Qg6" or "D3 8902".
type Operation struct {
	Code     string   // in lower case
	Operands []string // without their quotes
}

// Operands returns the operands of the first operation with a lower-case code,
// and whether there is such an operation.
func (r Record) Operands(code string) (operands []string, found bool) {
	for _, operation := range r.Operations {
		if operation.Code == code {
			return operation.Operands, true
		}
	}
	return nil, false
}

// ID returns the name that the "id" operation gives the position, or "".
func (r Record) ID() string {
	words, _ := r.Operands("id")
	return strings.Join(words, " ")
}

// Game returns a game that starts from the position. Its error is an [*Error].
func (r Record) Game(rules movegen.Rules) (*movegen.Game, error) {
	game, err := movegen.NewGameFromFEN(rules, r.FEN)
	if err != nil {
		return nil, &Error{r.Line, err}
	}
	return game, nil
}

// Read returns all the records of a file, of which there must be at least one.
// A fault in a line is an [*Error]. A file may have 256 MiB and 4,000,000 records,
// and a line 64 KiB.
func Read(r io.Reader) (records []Record, err error) {
	for record, err := range Scan(r) {
		if err != nil {
			return nil, err
		}
		records = append(records, record)
	}
	return records, nil
}

// Scan yields what [Read] would return, but goes on after an [*Error]. Any other error is the last.
func Scan(r io.Reader) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		data, err := readAll(r)
		if err == nil {
			err = scanLines(strings.ToValidUTF8(string(data), "\uFFFD"), yield)
		}
		if err != nil {
			yield(Record{}, err)
		}
	}
}

func scanLines(text string, yield func(Record, error) bool) error {
	number, records, done := 0, 0, int64(0)
	growth := memory.Growth{Total: int64(len(text))}
	for line := range strings.Lines(text) {
		number, done = number+1, done+int64(len(line))
		record, err := parseLine(line)
		if err != nil {
			err = &Error{number, err}
		} else if record.FEN == "" {
			continue
		}
		if records++; records > maxRecords {
			return fmt.Errorf("the file has more than %d positions", maxRecords)
		}
		if record.Line = number; !yield(record, err) {
			return nil
		}
		if err := growth.Check(done); err != nil {
			return err
		}
	}
	if records == 0 {
		return errors.New("the file has no positions")
	}
	return nil
}

// readAll reads up to the limit, and refuses unread a file that is known to exceed it.
func readAll(r io.Reader) ([]byte, error) {
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > maxFileBytes {
			return nil, errTooLarge
		} else if err == nil {
			const copies = 4 // while the text is gathered and decoded
			if err := memory.Check(copies * memory.Bytes(info.Size())); err != nil {
				return nil, err
			}
		}
	}
	limited := &io.LimitedReader{R: r, N: maxFileBytes + 1}
	data, err := io.ReadAll(textfile.NewReader(limited))
	if limited.N == 0 {
		return nil, errTooLarge
	}
	return data, err
}
