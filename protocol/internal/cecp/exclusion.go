package cecp

import (
	"errors"
	"slices"
	"strings"

	"conjure/board"
)

// included returns the moves that a search may choose from.
func (s *session) included() []board.Move {
	return slices.DeleteFunc(s.table.Moves(), func(m board.Move) bool { return slices.Contains(s.excluded, m) })
}

// setExcluded obeys "exclude" and "include". Naming a ply names every turn that begins with it.
func (s *session) setExcluded(text string, excluded bool) error {
	named := s.table.Moves()
	if !strings.EqualFold(text, "all") {
		plies, err := s.table.Read(text)
		if err != nil {
			return err
		}
		if named = s.table.MovesBeginning(plies); len(named) == 0 {
			return errors.New("illegal move")
		}
	}
	if s.excluded = slices.DeleteFunc(s.excluded, func(m board.Move) bool { return slices.Contains(named, m) }); excluded {
		s.excluded = append(s.excluded, named...)
	}
	if s.mode == analysing {
		s.abandonSearch()
	}
	return nil
}
