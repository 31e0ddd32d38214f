package crew

import (
	"context"
	"strconv"

	"conjure/search"
	"conjure/search/engine"
)

// Lines searches an engine's position, which must have a move, for up to n best ones, and returns their lines, the best first.
func Lines(ctx context.Context, e *engine.Engine, limits search.Limits, n int) (lines []search.Info) {
	const option = "MultiPV"
	_ = e.SetOption(option, strconv.Itoa(n)) // one out of range is brought into it
	defer func() { _ = e.SetOption(option, "1") }()
	e.Search(ctx, limits, func(info search.Info) { lines = append(lines[:info.Line-1], info) })
	return lines
}
