package movetable

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"

	"conjure/board"
	"conjure/movegen"
)

const (
	version = 1
	// maxFileSize holds over a hundred million entries.
	maxFileSize = 1 << 30
	// MaxReach bounds [File.Reach], and so the time that one position can take.
	MaxReach = 8
)

// Kind is a sort of file.
type Kind struct {
	magic, noun string
	tables      int
}

// The kinds. A Proof has one table: the winner's moves, with the number of moves to the win. A Checkpoint has two, which
// package solve defines.
var (
	Proof      = Kind{"CONJPROF", "proof", 1}
	Checkpoint = Kind{"CONJSOLV", "checkpoint of the solver", 2}
)

// File is what a file of either kind holds.
type File struct {
	Rules movegen.Rules
	// Reach is the length, in the winner's moves, of the wins by threats that are left out.
	Reach int
	// Roots are the positions that are claimed to be won for the side to move.
	Roots  []board.Position
	Tables []*Table
}

// Encode returns the bytes of a file.
func (k Kind) Encode(f *File) []byte {
	texts := []string{movegen.Definition(f.Rules)}
	for i := range f.Roots {
		texts = append(texts, movegen.FormatFEN(f.Rules, &f.Roots[i]))
	}
	file := appendTexts(append([]byte(k.magic), version, byte(f.Reach)), texts)
	for _, t := range f.Tables {
		file = t.appendTo(file)
	}
	return binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file))
}

func appendTexts(file []byte, texts []string) []byte {
	file = binary.AppendUvarint(file, uint64(len(texts)))
	for _, text := range texts {
		file = append(binary.AppendUvarint(file, uint64(len(text))), text...)
	}
	return file
}

// ReadEither reads a checkpoint, or else a proof.
func ReadEither(in io.Reader) (*File, error) {
	buffered := bufio.NewReader(in)
	if start, _ := buffered.Peek(len(Checkpoint.magic)); string(start) == Checkpoint.magic {
		return Checkpoint.Read(buffered)
	}
	return Proof.Read(buffered)
}

// Read reads a file. It gives up at once on one of another sort.
func (k Kind) Read(in io.Reader) (*File, error) {
	var file bytes.Buffer
	_, err := file.ReadFrom(io.LimitReader(in, int64(len(k.magic))))
	if err == nil && file.String() == k.magic {
		_, err = file.ReadFrom(io.LimitReader(in, maxFileSize))
	}
	switch {
	case err != nil:
		return nil, err
	case file.Len() > maxFileSize:
		return nil, fmt.Errorf("the %s is larger than %d MiB", k.noun, maxFileSize>>20)
	default:
		return k.decode(file.Bytes())
	}
}

func (k Kind) decode(file []byte) (*File, error) {
	end := len(file) - crc32.Size
	switch {
	case end <= len(k.magic) || !bytes.HasPrefix(file, []byte(k.magic)):
		return nil, fmt.Errorf("this is not a %s", k.noun)
	case file[len(k.magic)] != version:
		return nil, fmt.Errorf("the %s has format version %d; this build reads version %d", k.noun, file[len(k.magic)], version)
	case crc32.ChecksumIEEE(file[:end]) != binary.LittleEndian.Uint32(file[end:]):
		return nil, fmt.Errorf("the %s is damaged or cut short: its checksum is wrong", k.noun)
	}
	d := decoder{rest: file[len(k.magic)+1 : end]}
	f := &File{Reach: int(d.number(MaxReach))}
	texts := d.texts()
	for range k.tables {
		f.Tables = append(f.Tables, d.table())
	}
	if d.malformed || len(d.rest) > 0 || f.Reach < 1 || len(texts) < 2 {
		return nil, fmt.Errorf("the %s is malformed at or before byte %d", k.noun, end-len(d.rest))
	}
	var err error
	if f.Rules, err = movegen.Lookup(texts[0]); err != nil {
		return nil, err
	}
	for i, fen := range texts[1:] {
		root, err := movegen.ParseFEN(f.Rules, fen)
		if err != nil {
			return nil, fmt.Errorf("position %d of the %s: %w", i+1, k.noun, err)
		}
		f.Roots = append(f.Roots, root)
	}
	return f, nil
}

// decoder reads numbers and texts. Once something is malformed, it reads only zeros.
type decoder struct {
	rest      []byte
	malformed bool
}

func (d *decoder) number(most uint64) uint64 {
	n, size := binary.Uvarint(d.rest)
	if d.malformed = d.malformed || size <= 0 || n > most; d.malformed {
		return 0
	}
	d.rest = d.rest[size:]
	return n
}

func (d *decoder) texts() []string {
	const most = 1 << 16
	texts := make([]string, d.number(most))
	for i := range texts {
		size := d.number(uint64(max(len(d.rest)-1, 0)))
		size = min(size, uint64(len(d.rest)))
		texts[i], d.rest = string(d.rest[:size]), d.rest[size:]
	}
	return texts
}
