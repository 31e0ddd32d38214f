package match

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
)

func encodeJSON(r *Record) ([]byte, error) {
	line, err := json.Marshal(r)
	return append(line, '\n'), err
}

// decodeJSON reads one object on each line. It also accepts jq's output: objects that span several lines, or an array.
func decodeJSON(data []byte) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		line, start := 1, data
		for rest := data; ; {
			if rest = bytes.TrimLeft(rest, "\uFEFF\x00 \t\r\n[,]"); len(rest) == 0 {
				return
			}
			line, start = line+bytes.Count(start[:len(start)-len(rest)], []byte("\n")), rest
			r, decoder := new(Record), json.NewDecoder(bytes.NewReader(rest))
			err := decoder.Decode(r)
			if rest = rest[decoder.InputOffset():]; len(rest) == len(start) || start[0] != '{' {
				rest = afterBrokenObject(start)
			}
			if err = cmp.Or(err, r.validate()); err != nil {
				err = fmt.Errorf("line %d is not a game: %w", line, err)
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

// afterBrokenObject skips an object that could not be decoded: its first line, and any further lines that belong to it.
func afterBrokenObject(text []byte) []byte {
	for {
		_, text, _ = bytes.Cut(text, []byte("\n"))
		if inner := bytes.TrimLeft(text, " \t"); len(inner) == 0 || inner[0] == '{' || len(inner) == len(text) && inner[0] != '}' {
			return text
		}
	}
}

func tornTailInJSON(data []byte) int {
	start := bytes.LastIndexByte(bytes.TrimRight(data, " \r\n"), '\n') + 1
	last := data[start:]
	err := json.NewDecoder(bytes.NewReader(bytes.TrimRight(last, "\r\n"))).Decode(new(json.RawMessage))
	if mayStartWith(last, `{"`) && errors.Is(err, io.ErrUnexpectedEOF) {
		return start
	}
	return len(data)
}
