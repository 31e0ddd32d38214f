package match

import (
	"bytes"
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
)

// maxLogBytes bounds a log that is read, which is then held in memory.
const maxLogBytes = 2<<30 - 1

// format is a way to store games one after another.
type format struct {
	encode func(*Record) ([]byte, error)
	// decode yields each game, or its fault with its place.
	decode func([]byte) iter.Seq2[*Record, error]
	// tornTail returns the offset of a last game that was only partly written, or the data's length if there is none.
	// Text that encode could not have written is never taken for one, so that a user's additions are not cut off.
	tornTail func([]byte) int
	// ending follows each game.
	ending string
	// keepsUnfinished makes read return the games without a result too.
	keepsUnfinished bool
}

var (
	jsonFormat = format{encode: encodeJSON, decode: decodeJSON, tornTail: tornTailInJSON, ending: "\n"}
	pgnFormat  = format{encode: encodePGN, decode: decodePGN, tornTail: tornTailInPGN, ending: "\n\n"}
)

// intact returns the data without a partly written last game, and without the zeros that a power cut may leave in place of the last write.
func (f format) intact(data []byte) []byte {
	data = bytes.TrimRight(data, "\x00")
	return data[:f.tornTail(data)]
}

// read returns the games in data, and reports those that it skips to notices. The path is only for messages.
func (f format) read(data []byte, path string, notices notice.Sink) (records []*Record, err error) {
	skipped := map[unratedError]int{}
	for r, err := range f.decode(data) {
		switch kind, unrated := errors.AsType[unratedError](err); {
		case err == nil, f.keepsUnfinished && kind == errUnfinished:
			records = append(records, r)
		case unrated:
			skipped[kind]++
		default:
			if err := notices.Bad(path, err); err != nil {
				return nil, err
			}
		}
	}
	for _, kind := range []unratedError{errUnfinished, errNameless, errForfeited} {
		if skipped[kind] > 0 {
			notices.Printf("%s: %s, skipped: %d", path, kind, skipped[kind])
		}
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
	if openings.IsPGN(path) || HasTagPair(data[:min(len(data), 1024)]) {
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

// HasTagPair reports whether a line of text begins with a tag of PGN.
func HasTagPair(text []byte) bool { return regexp.MustCompile(`(?m)^\s*\[\s*\w+\s*"`).Match(text) }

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

// mayStartWith reports whether text starts with prefix, or is cut off within it.
func mayStartWith(text []byte, prefix string) bool {
	text = bytes.TrimRight(text, "\r\n")
	return bytes.HasPrefix(text, []byte(prefix[:min(len(prefix), len(text))]))
}
