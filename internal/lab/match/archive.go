package match

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"

	"conjure/internal/base/phrase"
)

// Archive is the files in which a match keeps its games.
type Archive struct {
	files  []*archiveFile
	played []*Record
}

type archiveFile struct {
	*os.File
	format
	regular bool // not a pipe or a terminal
	records []*Record
	intact  []byte // the contents at the start, without a torn game
}

// OpenArchive opens a match's JSON and PGN files; "" is no file. They must be
// new or empty, unless resume is set. Then they must hold games of a match with
// the same settings; a torn last game is cut off, and each file gets the games
// that only the other has.
func OpenArchive(jsonPath, pgnPath, settings string, resume bool) (*Archive, error) {
	a := new(Archive)
	err := a.open(jsonPath, jsonFormat, settings, resume)
	if err == nil {
		err = a.open(pgnPath, pgnFormat, settings, resume)
	}
	// Nothing is changed until both files are known to be this match's.
	for _, f := range a.files {
		if err == nil {
			err = f.mend(a.played)
		}
	}
	if err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

func (a *Archive) open(path string, format format, settings string, resume bool) error {
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	f := &archiveFile{File: file, format: format}
	a.files = append(a.files, f)
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if f.regular = info.Mode().IsRegular(); !f.regular {
		return nil
	}
	if err := lock(file); err != nil {
		return fmt.Errorf("%s is in use by another match, or is given twice", path)
	}
	if info.Size() > 0 && !resume {
		return fmt.Errorf("%s is not empty; add --resume to go on with its match, or choose another file", path)
	}
	if err := f.load(settings); err != nil {
		return fmt.Errorf("cannot resume from %s: %w", path, err)
	}
	known := gameNumbers(a.played)
	for _, r := range f.records {
		if !known[r.Game] {
			a.played, known[r.Game] = append(a.played, r), true
		}
	}
	return nil
}

func (f *archiveFile) load(settings string) error {
	data, err := readBounded(f.Name())
	if err != nil {
		return err
	}
	f.intact = f.format.intact(data)
	if bytes.IndexByte(f.intact, 0) >= 0 {
		return errors.New("it is not UTF-8 text")
	}
	if f.records, err = f.decode(f.intact); err != nil {
		return err
	}
	for _, r := range f.records {
		if there := phrase.Safe(r.Match); there != settings {
			return fmt.Errorf("it holds another match\n  there: %s\n  here:  %s", there, settings)
		}
	}
	return nil
}

// mend makes the file end after a whole game, and adds the games that it lacks.
func (f *archiveFile) mend(played []*Record) error {
	if f.regular {
		if err := os.Truncate(f.Name(), int64(len(f.intact))); err != nil {
			return err
		}
	}
	if text := bytes.TrimRight(f.intact, "\r\n"); len(text) > 0 {
		missing := len(f.ending) - bytes.Count(f.intact[len(text):], []byte("\n"))
		if _, err := f.WriteString(strings.Repeat("\n", max(missing, 0))); err != nil {
			return err
		}
	}
	present := gameNumbers(f.records)
	f.records, f.intact = nil, nil
	for _, r := range played {
		if !present[r.Game] {
			if err := f.add(r); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *archiveFile) add(r *Record) error {
	data, err := f.encode(r)
	if err == nil {
		_, err = f.Write(data)
	}
	if err == nil && f.regular {
		err = f.Sync()
	}
	return err
}

// Played returns the games that the files held when they were opened.
func (a *Archive) Played() []*Record { return a.played }

// Add writes a game, and returns when it is on the disk.
func (a *Archive) Add(r *Record) error {
	for _, f := range a.files {
		if err := f.add(r); err != nil {
			return err
		}
	}
	return nil
}

// Close closes the files.
func (a *Archive) Close() (err error) {
	for _, f := range a.files {
		err = errors.Join(err, f.Close())
	}
	return err
}
