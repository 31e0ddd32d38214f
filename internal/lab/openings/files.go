package openings

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"conjure/internal/base/memory"
	"conjure/internal/base/notice"
	"conjure/movegen"
	"conjure/movegen/epd"
	"conjure/movegen/pgn"
)

// EachPosition calls visit with each position of an EPD file. One that cannot be
// read, or that visit refuses, is a bad record for notices.
func EachPosition(path string, rules movegen.Rules, notices notice.Sink, visit func(epd.Record, *movegen.Game) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	for record, err := range epd.Scan(file) {
		var game *movegen.Game
		if err == nil {
			game, err = record.Game(rules)
		}
		if err == nil {
			if refusal := visit(record, game); refusal != nil {
				err = &epd.Error{Line: record.Line, Err: refusal}
			}
		}
		if err := judge[*epd.Error](path, err, notices); err != nil {
			return err
		}
	}
	return nil
}

var errNullMove = errors.New("an opening cannot have a null move")

// eachGame is [EachPosition] for the main lines of a PGN file.
func eachGame(path string, options pgn.Options, notices notice.Sink, visit func(*movegen.Game) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	var growth memory.Growth
	if info, err := file.Stat(); err == nil {
		growth.Total = info.Size()
	}
	number := 0
	for game, err := range options.Read(file) {
		if number++; err == nil {
			refusal := errNullMove
			if !slices.ContainsFunc(slices.Collect(game.MainLine()), (*pgn.Node).IsNull) {
				refusal = visit(game.End().Game())
			}
			if refusal != nil {
				err = &pgn.Error{Game: number, Line: game.Line(), Err: refusal}
			}
		}
		done, _ := file.Seek(0, io.SeekCurrent) // a pipe's is unknown
		if err := judge[*pgn.Error](path, cmp.Or(growth.Check(done), err), notices); err != nil {
			return err
		}
	}
	return nil
}

// judge returns the error that the reading stops with, if any. Only a RecordError may be skipped.
func judge[RecordError error](path string, err error, notices notice.Sink) error {
	switch _, ofRecord := errors.AsType[RecordError](err); {
	case err == nil:
		return nil
	case ofRecord:
		return notices.Bad(path, err)
	default:
		return fmt.Errorf("%s: %w", path, err)
	}
}
