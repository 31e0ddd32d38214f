package match

import (
	"bytes"
	"fmt"
	"iter"
	"regexp"

	"conjure/movegen/pgn"
)

func encodePGN(r *Record) ([]byte, error) {
	g, err := r.PGN()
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

func tornTailInPGN(data []byte) int {
	// gameEnd matches a line that is no tag and ends in a result, as none of our comments does.
	gameEnd := regexp.MustCompile(`(?m)^(?:[^\[\n].*\s)?(?:1-0|0-1|1/2-1/2|\*)[ \r]*$\s*`)
	const window = 4 << 20 // more than any two games
	offset, start := max(len(data)-window, 0), 0
	if ends := gameEnd.FindAllIndex(data[offset:], -1); ends != nil {
		start = offset + ends[len(ends)-1][1]
	}
	if mayStartWith(data[start:], `[Event "`+event+`"]`) {
		return start
	}
	return len(data)
}
