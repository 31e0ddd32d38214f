package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"conjure/internal/base/durable"
	"conjure/internal/base/phrase"
	"conjure/internal/study/book"
	"conjure/internal/study/review"
	"conjure/movegen"
)

type bookCommand struct {
	positionFlags
	searchFlags

	File   string `arg:"" type:"path" help:"Where to keep the book, as PGN."`
	Size   int    `default:"500" placeholder:"N" help:"Grow until the book has this many moves (default: ${default})."`
	Plies  int    `default:"24" placeholder:"N" help:"Make no line longer (default: ${default})."`
	Resume bool   `help:"Go on with the book in FILE."`
}

func (*bookCommand) Help() string {
	return `Each move comes from a search, and is tried in a quick game. The book grows along the best lines, and
is saved as it goes. With no limit given, each search gets 1000000 nodes.

The engine plays from it with the options OwnBook and BookFile.

Examples:

	conjure book --variant heaven-mirrored mirrored.pgn
	conjure book --variant heaven-mirrored --size 5000 --resume mirrored.pgn`
}

func (c *bookCommand) Validate() error {
	const largest, longest = 100_000, 200 // within what a game of PGN may hold
	return cmp.Or(c.validate(), within("--size", c.Size, 1, largest), within("--plies", c.Plies, 1, longest))
}

func (c *bookCommand) Run(ctx context.Context, std *streams) (err error) {
	const defaultNodes, saveInterval = 1_000_000, 5 * time.Second
	engines, err := c.newPool()
	if err != nil {
		return err
	}
	file, err := durable.Claim(c.File)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Release()) }()
	b, err := c.open()
	if err != nil {
		return err
	}
	bar, changed, due := std.newProgress("Growing"), false, time.Now().Add(saveInterval)
	save := func() error {
		if !changed {
			return nil
		}
		began := time.Now()
		err := file.Replace(strings.NewReader(b.String()))
		changed, due = false, time.Now().Add(max(saveInterval, 20*time.Since(began)))
		return err
	}
	err = b.Grow(ctx, engines, book.Growth{
		Limits: c.limits(defaultNodes), Moves: c.Size, Plies: c.Plies,
		Progress: func() {
			changed = true
			bar.set(b.Moves, max(c.Size, b.Moves))
		},
		BetweenRounds: func() error {
			if time.Now().Before(due) {
				return nil
			}
			return save()
		},
	})
	if bar.clear(); b.Moves == 0 || !b.IsScored() {
		return err
	}
	if failure := save(); failure != nil {
		return failure
	}
	line, value := b.MainLine()
	fmt.Fprintf(std.out, "%s holds %d moves. Its main line scores %s for White: %s\n", c.File, b.Moves, review.Format(value), strings.Join(line, " "))
	return err
}

func (c *bookCommand) open() (*book.Book, error) {
	start, err := c.game()
	if err != nil {
		return nil, err
	}
	if start.Result().Over() {
		return nil, fmt.Errorf("no book can begin here: it is already %s", start.Result())
	}
	file, err := os.Open(c.File)
	if errors.Is(err, fs.ErrNotExist) {
		return book.New(start), nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	if !c.Resume {
		return nil, fmt.Errorf("%s exists; add --resume to go on with it", c.File)
	}
	b, err := book.Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.File, err)
	}
	describe := func(g *movegen.Game) string { return movegen.Definition(g.Rules()) + phrase.Separator + g.FEN() }
	if difference := phrase.Difference(describe(b.Start()), describe(start)); difference != "" {
		return nil, fmt.Errorf("%s is the book of another game or position%s", c.File, difference)
	}
	return b, nil
}
