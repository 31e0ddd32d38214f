package traindata

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
)

// ErrTorn says that a file ends within a game, as after a kill. The games before
// it are whole.
var ErrTorn = errors.New("the file ends in the middle of a game")

// Reader reads the games of a file in order.
type Reader struct {
	Header Header
	in     *bufio.Reader
	offset int64 // the end of the last whole record
	record []byte
}

// NewReader reads the header of a file.
func NewReader(in io.Reader) (*Reader, error) {
	r := &Reader{in: bufio.NewReader(in), offset: int64(len(magic)) + 1, record: make([]byte, maxRecord+crc32.Size)}
	start := make([]byte, r.offset)
	if _, err := io.ReadFull(r.in, start); err != nil || string(start[:len(magic)]) != magic {
		return nil, errors.New("this is not a file of self-play data")
	}
	if v := start[len(magic)]; v != version {
		return nil, fmt.Errorf("the data has format version %d; this build reads version %d", v, version)
	}
	payload, err := r.readRecord()
	if err != nil || json.Unmarshal(payload, &r.Header) != nil {
		return nil, errors.New("the header is damaged")
	}
	return r, nil
}

// Next returns the next game, or io.EOF or [ErrTorn] at the end.
func (r *Reader) Next() (Game, error) {
	start := r.offset
	payload, err := r.readRecord()
	if errors.Is(err, io.EOF) || errors.Is(err, ErrTorn) {
		return Game{}, err
	}
	var g Game
	if err == nil {
		g, err = decodeGame(payload)
	}
	if err != nil {
		return g, fmt.Errorf("the game at byte %d is damaged: %w", start, err)
	}
	return g, nil
}

func (r *Reader) readRecord() ([]byte, error) {
	const lengthSize = 2
	_, err := io.ReadFull(r.in, r.record[:lengthSize])
	length := int(binary.LittleEndian.Uint16(r.record))
	if errors.Is(err, io.EOF) {
		return nil, io.EOF
	}
	if err == nil {
		_, err = io.ReadFull(r.in, r.record[:length+crc32.Size])
	}
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return nil, ErrTorn
	case err != nil:
		return nil, err
	case crc32.ChecksumIEEE(r.record[:length]) != binary.LittleEndian.Uint32(r.record[length:]):
		return nil, errors.New("its checksum is wrong")
	}
	r.offset += int64(lengthSize + length + crc32.Size)
	return r.record[:length], nil
}
