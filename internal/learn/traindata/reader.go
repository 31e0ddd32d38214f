package traindata

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"conjure/internal/base/notice"
)

// ErrTorn says that a file ends within a game or in zeros, as after a kill or a
// power cut. The games before that are whole.
var ErrTorn = errors.New("the file ends in the middle of a game")

// DamageError is a range of bytes that holds no valid game, and is not just a partly written last one.
type DamageError struct{ Start, End int64 }

// Error names the place.
func (d *DamageError) Error() string {
	return fmt.Sprintf("the data is damaged from byte %d to byte %d", d.Start, d.End)
}

// Reader reads the games of a file in order.
type Reader struct {
	Header    Header
	in        *bufio.Reader
	offset    int64
	failure   error // an error of the underlying reader
	recovered *Game // found in the damage just skipped, for the next call of Next
}

// NewReader reads the header of a file.
func NewReader(in io.Reader) (*Reader, error) {
	r := newReader(in)
	if err := r.readHeader(); err != nil {
		return nil, cmp.Or(r.failure, err)
	}
	return r, nil
}

func newReader(in io.Reader) *Reader { return &Reader{in: bufio.NewReaderSize(in, 4*maxRecord)} }

func (r *Reader) readHeader() error {
	start := r.peek(len(magic) + 1)
	if len(start) <= len(magic) || string(start[:len(magic)]) != magic {
		return errors.New("this is not a file of self-play data")
	}
	if v := start[len(magic)]; v < 1 || v > version {
		return fmt.Errorf("the data has format version %d; this build reads versions 1 to %d", v, version)
	}
	r.skip(len(start))
	record := r.record()
	if record == nil || !checksumMatches(record) || json.Unmarshal(payloadOf(record), &r.Header) != nil {
		return fmt.Errorf(`the header is damaged from byte %d; "conjure salvage" saves the games`, r.offset)
	}
	r.skip(len(record))
	return nil
}

// Offset returns the number of bytes that have been read. After [ErrTorn] it is
// where the torn tail begins.
func (r *Reader) Offset() int64 { return r.offset }

// Next returns the next game, or io.EOF or [ErrTorn] at the end. After a
// [*DamageError] the reading may go on.
func (r *Reader) Next() (Game, error) {
	if g := r.recovered; g != nil {
		r.recovered = nil
		return *g, nil
	}
	if g, size := r.peekGame(); size > 0 {
		r.skip(size)
		return g, nil
	}
	if len(r.peek(1)) == 0 {
		return Game{}, cmp.Or(r.failure, io.EOF)
	}
	fault := r.skipDamage()
	return Game{}, cmp.Or(r.failure, fault)
}

// Each calls visit with each game that is left, and tells notices of damage in
// the file at path. It reports whether there is a torn tail.
func (r *Reader) Each(path string, notices notice.Sink, visit func(*Game) error) (torn bool, err error) {
	for {
		g, err := r.Next()
		if _, damaged := errors.AsType[*DamageError](err); damaged {
			if err := notices.Bad(path, err); err != nil {
				return false, fmt.Errorf(`%w, and "conjure salvage" copies the good ones`, err)
			}
			continue
		}
		if torn = errors.Is(err, ErrTorn); torn || errors.Is(err, io.EOF) {
			return torn, nil
		}
		if err == nil {
			err = visit(&g)
		}
		if err != nil {
			return false, fmt.Errorf("%s: %w", path, err)
		}
	}
}

// NoteTornTail tells notices that the rest of the file at path is not read.
func (r *Reader) NoteTornTail(path string, notices notice.Sink) {
	notices.Printf("%s has a torn tail from byte %d, which is left out.", path, r.offset)
}

// skipDamage moves on to the next good game or the end of the file, and returns the error for what it has skipped. A
// partly written game looks like one with a damaged length, so it counts as [ErrTorn] only if no good game follows.
func (r *Reader) skipDamage() error {
	start, declared := r.offset, r.declaredSize()
	var passed []byte // as much as one record can have
	filled := start   // the end of the last byte that is not zero
	for next := r.peek(1); len(next) > 0; next = r.peek(1) {
		b := next[0]
		if _, size := r.peekGame(); size > 0 {
			declared = 0
			break
		}
		if r.skip(1); b != 0 {
			filled = r.offset
		}
		if len(passed) < maxRecord+frameSize {
			passed = append(passed, b)
		}
	}
	if r.recovered = recoverGame(passed); r.recovered == nil && filled-start < int64(declared) {
		r.offset = start
		return ErrTorn
	}
	return &DamageError{start, r.offset}
}

// recoverGame returns the game at the start of some damaged bytes, if only its length field is wrong. It searches for the checksum.
func recoverGame(damaged []byte) *Game {
	var sum uint32
	for end := lengthSize + 1; end+crc32.Size <= len(damaged); end++ {
		if sum = crc32.Update(sum, crc32.IEEETable, damaged[end-1:end]); sum == binary.LittleEndian.Uint32(damaged[end:]) {
			if g, err := decodeGame(damaged[lengthSize:end]); err == nil {
				return &g
			}
		}
	}
	return nil
}

// peekGame returns the game in the next bytes and its size, without consuming them. The size is 0 if they hold no valid game.
func (r *Reader) peekGame() (g Game, size int) {
	record := r.record()
	if record == nil {
		return g, 0
	}
	// Decoding comes before the checksum, since on garbage it fails within a few bytes.
	g, err := decodeGame(payloadOf(record))
	if err != nil || !checksumMatches(record) {
		return g, 0
	}
	return g, len(record)
}

func (r *Reader) declaredSize() int {
	var length [lengthSize]byte
	copy(length[:], r.peek(lengthSize))
	return int(binary.LittleEndian.Uint16(length[:])) + frameSize
}

// record returns the next record by its length field, or nil if the file ends before the record does.
func (r *Reader) record() []byte {
	size := r.declaredSize()
	if record := r.peek(size); len(record) == size {
		return record
	}
	return nil
}

func payloadOf(record []byte) []byte { return record[lengthSize : len(record)-crc32.Size] }

func checksumMatches(record []byte) bool {
	return crc32.ChecksumIEEE(payloadOf(record)) == binary.LittleEndian.Uint32(record[len(record)-crc32.Size:])
}

// peek returns up to n bytes, which are valid until the next call.
func (r *Reader) peek(n int) []byte {
	data, err := r.in.Peek(n)
	if err != nil && !errors.Is(err, io.EOF) {
		r.failure = err
	}
	return data
}

func (r *Reader) skip(n int) {
	n, _ = r.in.Discard(n) // they have been peeked at
	r.offset += int64(n)
}
