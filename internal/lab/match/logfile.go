package match

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"regexp"

	"conjure/internal/base/memory"
	"conjure/internal/base/notice"
	"conjure/internal/base/textfile"
	"conjure/internal/lab/openings"
	"conjure/movegen/pgn"
)

// maxLogBytes bounds a log that is read, which is then held in memory.
const maxLogBytes = 2<<30 - 1

// format is a way to store games one after another.
type format struct {
	encode func(*Record) ([]byte, error)
	// decode yields each game, or its fault with its place.
	decode func([]byte) iter.Seq2[*Record, error]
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

// read returns the games of intact data, and tells notices of the others in the file at path.
func (f format) read(data []byte, path string, notices notice.Sink) (records []*Record, err error) {
	var unfinished, nameless int
	for r, err := range f.decode(data) {
		switch {
		case err == nil:
			records = append(records, r)
		case errors.Is(err, errUnfinished):
			unfinished++
		case errors.Is(err, errNameless):
			nameless++
		default:
			if err := notices.Bad(path, err); err != nil {
				return nil, err
			}
		}
	}
	if unfinished > 0 {
		notices.Printf("%s: unfinished games (*), skipped: %d", path, unfinished)
	}
	if nameless > 0 {
		notices.Printf("%s: games that do not name both players, skipped: %d", path, nameless)
	}
	return records, nil
}

// ReadLog returns the games of a JSON or PGN log, and tells notices of any that it leaves out.
func ReadLog(path string, notices notice.Sink) ([]*Record, error) {
	raw, err := readBounded(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(textfile.NewReader(bytes.NewReader(raw)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f := jsonFormat
	if openings.IsPGN(path) || tagPair.Match(data[:min(len(data), 1024)]) {
		f = pgnFormat
	}
	intact := f.intact(data)
	if len(intact) < len(data) {
		notices.Printf("%s: the last game is cut short, and is left out.", path)
	} else if bytes.HasSuffix(raw, []byte{0, 0}) { // one zero ends a line of UTF-16
		notices.Printf("%s ends in zeros, as after a power cut; its last games may be missing.", path)
	}
	return f.read(intact, path, notices)
}

var tagPair = regexp.MustCompile(`(?m)^\s*\[\s*\w+\s*"`)

func readBounded(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	tooLarge := fmt.Errorf("%s is larger than 2 GiB", path)
	if info, err := file.Stat(); err == nil && info.Size() >= maxLogBytes {
		return nil, tooLarge
	} else if err == nil {
		const expansion = 8 // the text, its decoded copy and the games
		if err := memory.Check(expansion * memory.Bytes(info.Size())); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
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

func decodeJSON(data []byte) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		number := 0
		for line := range bytes.Lines(data) {
			number++
			if line = bytes.Trim(line, "\uFEFF \t\r\n\x00"); len(line) == 0 {
				continue
			}
			r := new(Record)
			err := json.Unmarshal(line, r)
			if err = cmp.Or(err, r.validate()); err != nil {
				err = fmt.Errorf("line %d is not a game: %w", number, err)
			}
			if !yield(r, err) {
				return
			}
		}
	}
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

func decodePGN(data []byte) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		number := 0
		for g, err := range (pgn.Options{KeepGoing: true}).Read(bytes.NewReader(data)) {
			var r *Record
			if number++; err == nil {
				r = fromPGN(g)
				if err = r.validate(); err != nil {
					err = &pgn.Error{Game: number, Line: g.Line(), Err: err}
				}
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

// gameEnd matches a line that is no tag and ends in a result, as none of our comments does.
var gameEnd = regexp.MustCompile(`(?m)^(?:[^\[\n].*\s)?(?:1-0|0-1|1/2-1/2|\*)[ \r]*$\s*`)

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
