package uci

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"conjure/bench"
	"conjure/internal/base/phrase"
	"conjure/protocol/internal/wire"
	"conjure/search"
)

func (s *session) startBench(c command) {
	options, err := readBench(c.args)
	if err != nil {
		s.complain(fmt.Errorf("bench: %w", err))
		return
	}
	s.launch(c, &job{}, func(ctx context.Context) []string {
		if err := bench.Run(ctx, linePrinter{s.out}, options); err != nil {
			return []string{unfinished("bench", err)}
		}
		return nil
	})
}

// readBench reads arguments such as "depth 9", also as the subcommand spells them.
func readBench(args string) (options bench.Options, err error) {
	for args = strings.ReplaceAll(args, "=", " "); args != "" && err == nil; {
		name, rest := wire.CutWord(args)
		var value string
		value, args = wire.CutWord(rest)
		switch keyword(strings.TrimPrefix(name, "--")) {
		case "variant":
			if options.Variant = value; value == "" {
				err = errors.New("variant needs a name")
			}
		case "depth":
			options.Depth, err = readDepth("depth", value, 1, search.MaxDepth)
		default:
			err = fmt.Errorf("unknown argument %s; expected variant NAME or depth N", phrase.Quote(name))
		}
	}
	return options, err
}

// linePrinter is an [io.Writer] for text that comes in whole lines.
type linePrinter struct{ out *wire.Writer }

func (p linePrinter) Write(text []byte) (int, error) {
	p.out.Print(strings.Split(strings.TrimSuffix(string(text), "\n"), "\n")...)
	return len(text), nil
}
