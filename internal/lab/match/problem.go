package match

import (
	"cmp"
	"fmt"

	"conjure/board"
	"conjure/internal/base/notice"
	"conjure/internal/lab/demands"
	"conjure/internal/lab/openings"
	"conjure/internal/lab/uciclient"
	"conjure/movegen"
	"conjure/movegen/epd"
)

// Problem is a position of a tactics suite. An answer must meet all its demands.
type Problem struct {
	// Name is the position's id, or else its line.
	Name    string
	Demands demands.Demands

	record epd.Record
	index  int
}

// ReadSuite reads an EPD file in which every position has bm, am or dm.
func ReadSuite(path string, rules movegen.Rules, notices notice.Sink) (problems []Problem, err error) {
	err = openings.EachPosition(path, rules, notices, func(record epd.Record, game *movegen.Game) (err error) {
		if own, err := demands.Rules(record, rules); err == nil && movegen.Definition(own) != movegen.Definition(rules) {
			return fmt.Errorf("it is a position of %s, not of %s", movegen.Definition(own), movegen.Definition(rules))
		}
		p := Problem{Name: cmp.Or(record.ID(), fmt.Sprint("line ", record.Line)), record: record, index: len(problems)}
		if p.Demands, err = demands.Read(record, game); err != nil {
			return err
		}
		problems = append(problems, p)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(problems) == 0 {
		return nil, fmt.Errorf("%s has no good position", path)
	}
	return problems, nil
}

// solvedBy reports whether a move solves the problem. Unless the move wins at once, the engine's mate score is trusted and not verified.
func (p *Problem) solvedBy(m board.Move, score uciclient.Score, winsAtOnce bool) bool {
	announced := score.Unit == uciclient.MateIn && score.Value != 0 && score.Value >= min(p.Demands.MateIn, 0) && score.Value <= max(p.Demands.MateIn, 0)
	mates := winsAtOnce && p.Demands.MateIn > 0 || announced
	return p.Demands.Allow(m) && (p.Demands.MateIn == 0 || mates)
}
