package traindata

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"conjure/internal/base/durable"
	"conjure/internal/base/notice"
	"conjure/internal/base/phrase"
)

// Writer appends games to a file that it has to itself. A kill loses at most the last.
type Writer struct {
	journal *durable.Journal
	// Found is the header that the file had when it was opened, or else the new one.
	Found Header
	// end is the offset of the next game. Any bytes beyond it are a partly written game.
	end     int64
	notices notice.Sink
}

// Create starts a file that is missing or empty. Otherwise the error is [fs.ErrExist].
func Create(path string, header Header) (*Writer, error) {
	return open(path, header, notice.Sink{}, func(*Writer) error { return fmt.Errorf("%s: %w", path, fs.ErrExist) })
}

// Resume opens a file for more games. It must be missing or empty, or have the same header but for Thinned. Resume calls
// visit with each game in it. A file with a complete header is not changed until [Writer.Repair].
func Resume(path string, header Header, notices notice.Sink, visit func(*Game)) (*Writer, error) {
	return open(path, header, notices, func(w *Writer) error { return w.scan(visit) })
}

func open(path string, header Header, notices notice.Sink, ifUsed func(*Writer) error) (*Writer, error) {
	if _, err := header.encode(); err != nil {
		return nil, err
	}
	journal, err := durable.OpenJournal(path)
	if err != nil {
		return nil, err
	}
	w := &Writer{journal: journal, Found: header, notices: notices}
	if journal.Size() > 0 {
		err = ifUsed(w)
	}
	if err == nil && w.end == 0 {
		err = w.Repair()
	}
	if err != nil {
		return nil, errors.Join(err, journal.Close())
	}
	return w, nil
}

// scan reads the file, and finds the end of its games.
func (w *Writer) scan(visit func(*Game)) error {
	path, wanted := w.journal.Path(), w.Found
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	r, err := NewReader(file)
	if err != nil {
		if endsWithinHeader(io.NewSectionReader(file, 0, w.journal.Size()), wanted) {
			return nil
		}
		return fmt.Errorf("%s: %w", path, err)
	}
	if w.Found = r.Header; w.Found.Network == "" || wanted.isUpgradeOf(w.Found) {
		wanted.Network = w.Found.Network
	}
	if wanted.Thinned = w.Found.Thinned; w.Found != wanted {
		return fmt.Errorf("%s was made with other settings%s", path, phrase.Difference(w.Found.String(), wanted.String()))
	}
	_, err = r.Each(path, w.notices, func(g *Game) error { visit(g); return nil })
	w.end = r.Offset()
	return err
}

// endsWithinHeader reports whether a file has only the start of a header, and then zeros.
func endsWithinHeader(file io.Reader, header Header) bool {
	const mostZeros = 1 << 24 // more than is written between two syncs
	whole, _ := header.encode()
	data, err := io.ReadAll(io.LimitReader(file, mostZeros))
	return err == nil && len(data) < mostZeros && bytes.HasPrefix(whole, bytes.TrimRight(data, "\x00"))
}

// Repair moves a torn tail out of the way, with a notice. It must come before [Writer.Write].
func (w *Writer) Repair() error {
	cut, err := w.journal.CutTail(w.end)
	if w.notices.Printf("%s", cut); err == nil && w.end == 0 {
		start, _ := w.Found.encode() // tried when the file was opened
		err = w.append(start)
	}
	return err
}

// Write appends a game.
func (w *Writer) Write(g *Game) error {
	payload := g.encode()
	if len(payload) >= maxRecord {
		return fmt.Errorf("game %d is too long to store", g.Index)
	}
	return w.append(appendRecord(nil, payload))
}

func (w *Writer) append(data []byte) error {
	n, err := w.journal.Write(data)
	w.end += int64(n)
	return err
}

// Close closes the file, once its games are on the disk.
func (w *Writer) Close() error { return w.journal.Close() }
