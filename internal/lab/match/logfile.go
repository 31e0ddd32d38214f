package match

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"

	"conjure/internal/base/textfile"
	"conjure/internal/lab/openings"
	"conjure/movegen"
	"conjure/movegen/pgn"
)

// maxLogBytes bounds a log that is read, which is then held in memory.
const maxLogBytes = 2<<30 - 1

// format is a way to store games one after another.
type format struct {
	encode func(*Record) ([]byte, error)
	decode func([]byte) ([]*Record, error)
	// tear returns where a last game that was cut short begins, or else the
	// data's length. It finds only what encode can have begun.
	tear func([]byte) int
	// ending follows each game.
	ending string
}

var (
	jsonFormat = format{encodeJSON, decodeJSON, tearInJSON, "\n"}
	pgnFormat  = format{encodePGN, decodePGN, tearInPGN, "\n\n"}
)

// intact returns the data without a torn last game, and without the zeros that
// a power cut may leave in place of the last write.
func (f format) intact(data []byte) []byte {
	data = bytes.TrimRight(data, "\x00")
	return data[:f.tear(data)]
}

// ReadLog returns the games of a JSON or PGN log, and whether it has left out a
// last game that was cut short.
func ReadLog(path string) (records []*Record, torn bool, err error) {
	data, err := readBounded(path)
	if err == nil {
		data, err = io.ReadAll(textfile.NewReader(bytes.NewReader(data)))
	}
	if err != nil {
		return nil, false, err
	}
	f := jsonFormat
	if openings.IsPGN(path) || bytes.HasPrefix(data, []byte("[Event ")) {
		f = pgnFormat
	}
	intact := f.intact(data)
	if records, err = f.decode(intact); err != nil {
		return nil, false, fmt.Errorf("%s: %w", path, err)
	}
	return records, len(intact) < len(data), nil
}

func readBounded(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	tooLarge := fmt.Errorf("%s is larger than 2 GiB", path)
	if info, err := file.Stat(); err == nil && info.Size() >= maxLogBytes {
		return nil, tooLarge
	}
	data, err := io.ReadAll(io.LimitReader(file, maxLogBytes))
	if len(data) == maxLogBytes {
		return nil, tooLarge
	}
	return data, err
}

// begins reports whether text could be the start of something with that prefix.
func begins(text []byte, prefix string) bool {
	text = bytes.TrimRight(text, "\r\n")
	return bytes.HasPrefix(text, []byte(prefix[:min(len(prefix), len(text))]))
}

func encodeJSON(r *Record) ([]byte, error) {
	line, err := json.Marshal(r)
	return append(line, '\n'), err
}

func decodeJSON(data []byte) (records []*Record, err error) {
	number := 0
	for line := range bytes.Lines(data) {
		number++
		if line = bytes.Trim(line, "\uFEFF \t\r\n"); len(line) == 0 {
			continue
		}
		r := new(Record)
		if err = json.Unmarshal(line, r); err == nil {
			err = r.validate()
		}
		if err != nil {
			return nil, fmt.Errorf("line %d is not a game: %w", number, err)
		}
		records = append(records, r)
	}
	return records, nil
}

func tearInJSON(data []byte) int {
	start := bytes.LastIndexByte(bytes.TrimRight(data, " \r\n"), '\n') + 1
	last := data[start:]
	err := json.NewDecoder(bytes.NewReader(bytes.TrimRight(last, "\r\n"))).Decode(new(json.RawMessage))
	if begins(last, `{"`) && errors.Is(err, io.ErrUnexpectedEOF) {
		return start
	}
	return len(data)
}

func encodePGN(r *Record) ([]byte, error) {
	g, err := r.toPGN()
	if err != nil {
		return nil, fmt.Errorf("game %d: %w", r.Game, err)
	}
	return []byte(g.String()), nil
}

func decodePGN(data []byte) (records []*Record, err error) {
	for g, err := range pgn.Read(bytes.NewReader(data), movegen.Chess()) {
		if err != nil {
			return nil, err
		}
		r := fromPGN(g)
		if err := r.validate(); err != nil {
			return nil, fmt.Errorf("game %d: %w", len(records)+1, err)
		}
		records = append(records, r)
	}
	return records, nil
}

// gameEnd matches a result that ends a line, as none within a tag or one of
// our comments does.
var gameEnd = regexp.MustCompile(`\s(1-0|0-1|1/2-1/2)[ \r]*(\n\s*|$)`)

func tearInPGN(data []byte) int {
	const window = 4 << 20 // more than any two games
	offset, start := max(len(data)-window, 0), 0
	if ends := gameEnd.FindAllIndex(data[offset:], -1); ends != nil {
		start = offset + ends[len(ends)-1][1]
	}
	if begins(data[start:], `[Event "`+event+`"]`) {
		return start
	}
	return len(data)
}
