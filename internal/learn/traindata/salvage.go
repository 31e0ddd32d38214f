package traindata

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"conjure/board"
	"conjure/internal/base/notice"
	"conjure/movegen"
)

// Salvage copies the good games of a file to a new one, and returns their number.
// variant, unless it is "", stands in for a header that cannot be read.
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
	w, err := Create(fresh, r.Header)
	if errors.Is(err, fs.ErrExist) {
		return 0, fmt.Errorf("%s exists; choose another name", fresh)
	} else if err != nil {
		return 0, err
	}
	notices.SkipBad = true
	start := movegen.NewGame(rules).Start()
	torn, err := r.Each(damaged, notices, func(g *Game) error {
		if illegal := g.Replay(rules, start, func(*board.Position, int) {}); illegal != nil {
			return notices.Bad(damaged, illegal)
		}
		saved++
		return errors.Join(w.Write(g), ctx.Err())
	})
	if torn {
		r.NoteTornTail(damaged, notices)
	}
	return saved, errors.Join(err, w.Close())
}
