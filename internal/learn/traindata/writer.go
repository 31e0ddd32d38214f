package traindata

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
)

// Writer appends games to a file, each with one write, so that a kill loses at
// most the last.
type Writer struct{ file *os.File }

// Create starts a file that does not exist yet.
func Create(path string, header Header) (*Writer, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	return begin(file, header)
}

func begin(file *os.File, header Header) (*Writer, error) {
	payload, err := json.Marshal(header)
	if err == nil {
		_, err = file.Write(appendRecord(append([]byte(magic), version), payload))
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &Writer{file}, nil
}

// Resume opens a file that has the same header, or is missing or empty, for
// more games. It calls visit with each game in it, and cuts off a torn last one.
func Resume(path string, header Header, visit func(*Game)) (*Writer, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && info.Size() == 0 {
		return begin(file, header)
	}
	if err := seekEnd(file, header, visit); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), file.Close())
	}
	return &Writer{file}, nil
}

func seekEnd(file *os.File, header Header, visit func(*Game)) error {
	r, err := NewReader(file)
	if err != nil {
		return err
	}
	if h := r.Header; h != header {
		return fmt.Errorf("it was made with other settings: variant %s, seed %d, depth %d, nodes %d", h.Variant, h.Seed, h.Depth, h.Nodes)
	}
	for {
		g, err := r.Next()
		if errors.Is(err, io.EOF) || errors.Is(err, ErrTorn) {
			break
		}
		if err != nil {
			return err
		}
		visit(&g)
	}
	if _, err := file.Seek(r.offset, io.SeekStart); err != nil {
		return err
	}
	return file.Truncate(r.offset)
}

// Write appends a game.
func (w *Writer) Write(g *Game) error {
	payload := g.encode()
	if len(payload) >= maxRecord {
		return fmt.Errorf("game %d is too long to store", g.Index)
	}
	_, err := w.file.Write(appendRecord(nil, payload))
	return err
}

// Close closes the file.
func (w *Writer) Close() error { return w.file.Close() }
