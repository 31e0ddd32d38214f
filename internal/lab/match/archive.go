package match

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"conjure/internal/base/durable"
	"conjure/internal/base/notice"
	"conjure/internal/base/phrase"
)

// Archive is the files in which a match keeps its games.
type Archive struct {
	ArchiveConfig
	files  []*archiveFile
	played []*Record
}

// ArchiveConfig says where a match's games go.
type ArchiveConfig struct {
	JSON, PGN string // paths; "" is no file
	// Settings and Setup are the match's.
	Settings, Setup string
	Resume          bool
	// KeepUnfinished counts a game without a result as played.
	KeepUnfinished bool
	Notices        notice.Sink
}

type archiveFile struct {
	*durable.Journal
	format
	records []*Record
	intact  []byte // the contents when it was opened, without a partly written last game
}

// OpenArchive opens a match's files. They must be new or empty unless Resume is set, and then they must hold games of the
// same match. A partly written last game is moved to a separate file, and each file gets the games that only the other has.
func OpenArchive(config ArchiveConfig) (*Archive, error) {
	a := &Archive{ArchiveConfig: config}
	err := a.open(a.JSON, jsonFormat)
	if err == nil {
		err = a.open(a.PGN, pgnFormat)
	}
	// Nothing is changed until both files are known to be this match's.
	for _, f := range a.files {
		if err == nil {
			err = f.repair(a.played, a.Notices)
		}
	}
	if err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

func (a *Archive) open(path string, format format) error {
	if path == "" {
		return nil
	}
	journal, err := durable.OpenJournal(path)
	if err != nil {
		return err
	}
	format.keepsUnfinished = a.KeepUnfinished
	f := &archiveFile{Journal: journal, format: format}
	switch a.files = append(a.files, f); {
	case f.Size() == 0:
		return nil
	case !a.Resume:
		return fmt.Errorf("%s is not empty; add --resume to go on with its match, or choose another file", path)
	}
	if err := a.load(f); err != nil {
		return fmt.Errorf("cannot resume from %w", err)
	}
	known := GameNumbers(a.played)
	for _, r := range f.records {
		if !known[r.Game] {
			a.played, known[r.Game] = append(a.played, r), true
		}
	}
	return nil
}

// load reads a file's games. Its error begins with the path.
func (a *Archive) load(f *archiveFile) error {
	data, err := readBounded(f.Path())
	if err != nil {
		return fmt.Errorf("%s: %w", f.Path(), err)
	}
	if bytes.HasPrefix(data, []byte("\xFF\xFE")) || bytes.HasPrefix(data, []byte("\xFE\xFF")) {
		return fmt.Errorf("%s: it is UTF-16, which new games would not be; save it as UTF-8", f.Path())
	}
	f.intact = f.format.intact(data)
	if f.records, err = f.read(f.intact, f.Path(), a.Notices); err != nil {
		return err
	}
	if len(f.records) == 0 && len(bytes.Trim(f.intact, "\uFEFF \t\r\n")) > 0 {
		return fmt.Errorf("%s: it holds no game of a match", f.Path())
	}
	wanted := WithPresentNames(a.Settings)
	for _, r := range f.records {
		stored := WithPresentNames(phrase.Safe(r.Match))
		// Older releases did not record the setup, so a game without one is accepted.
		if difference := cmp.Or(phrase.Difference(stored, wanted), phrase.Difference(cmp.Or(r.Setup, a.Setup), a.Setup)); difference != "" {
			return fmt.Errorf("%s: it holds another match%s", f.Path(), difference)
		}
	}
	return nil
}

// repair makes the file end after a whole game, and adds the games that it lacks.
func (f *archiveFile) repair(played []*Record, notices notice.Sink) error {
	cut, err := f.CutTail(int64(len(f.intact)))
	if err != nil {
		return err
	}
	notices.Printf("%s", cut)
	if text := bytes.TrimRight(f.intact, "\r\n"); len(text) > 0 {
		missing := len(f.ending) - bytes.Count(f.intact[len(text):], []byte("\n"))
		if _, err := f.Write(bytes.Repeat([]byte("\n"), max(missing, 0))); err != nil {
			return err
		}
	}
	present := GameNumbers(f.records)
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
	if err == nil {
		err = f.Sync()
	}
	return err
}

// Played returns the games that the files held when they were opened.
func (a *Archive) Played() []*Record { return a.played }

// Add writes a game, and returns when it is on the disk. In a resumed match it first gives the game the earlier ones'
// text of the settings, which may have older names of parameters, so that all still count as one match.
func (a *Archive) Add(r *Record) error {
	if len(a.played) > 0 {
		r.Match = a.played[0].Match
	}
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
