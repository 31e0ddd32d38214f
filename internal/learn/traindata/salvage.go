package traindata

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"conjure/board"
	"conjure/internal/base/durable"
	"conjure/internal/base/notice"
	"conjure/movegen"
)

// Salvage copies the good games of a file to a new one, and returns their number. After an error nothing is
// written. If the header cannot be read, variant must name the game.
func Salvage(ctx context.Context, damaged, fresh, variant string, notices notice.Sink) (saved int, err error) {
	file, err := os.Open(damaged)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	r := newReader(file)
	if err := r.readHeader(); err != nil {
		if variant == "" {
			return 0, fmt.Errorf("%s has no readable header; name the games' variant with --variant", damaged)
		}
		r.Header = Header{Variant: variant}
	}
	rules, err := movegen.Lookup(r.Header.Variant)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", damaged, err)
	}
	r.Header.Variant = movegen.Definition(rules)
	output, err := durable.Claim(fresh)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, output.Release()) }()
	if info, err := os.Stat(fresh); err == nil && (info.Size() > 0 || !info.Mode().IsRegular()) {
		return 0, output.CheckNew()
	}
	notices.SkipBad = true
	err = output.ReplaceBy(func(out io.Writer) error {
		if saved, err = r.copyGoodGames(ctx, damaged, rules, notices, out); err == nil && saved == 0 {
			return fmt.Errorf("%s has no good game", damaged)
		}
		return err
	})
	return saved, err
}

// copyGoodGames writes the header, and the games that can be read and played.
func (r *Reader) copyGoodGames(ctx context.Context, path string, rules movegen.Rules, notices notice.Sink, out io.Writer) (saved int, err error) {
	header, err := r.Header.encode()
	if err == nil {
		_, err = out.Write(header)
	}
	if err != nil {
		return 0, err
	}
	start := movegen.NewGame(rules).Start()
	torn, err := r.Each(path, notices, func(g *Game) error {
		if illegal := g.Replay(rules, start, func(*board.Position, int) {}); illegal != nil {
			return notices.Bad(path, illegal)
		}
		saved++
		_, err := out.Write(appendRecord(nil, g.encode()))
		return errors.Join(err, ctx.Err())
	})
	if torn {
		r.NoteTornTail(path, notices)
	}
	return saved, err
}
