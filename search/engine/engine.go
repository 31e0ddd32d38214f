// Package engine puts rules, evaluation and search together: it has the table of
// variants, and an [Engine] with options and a game. Front ends, and programs
// that embed Conjure, need little else.
package engine

import (
	"context"

	"conjure/eval"
	"conjure/movegen"
	"conjure/search"
)

// Engine plays one game at a time. It is not safe for concurrent use: stop a
// search through its context.
type Engine struct {
	variant  Variant
	game     *movegen.Game
	searcher *search.Searcher
	network  *eval.Network     // from EvalFile, or nil
	values   map[string]string // of the options, by name
}

// New returns an engine at the start of a game of chess, with default options.
// It allocates its tables only when it needs them.
func New() *Engine {
	e := &Engine{variant: variants[0], values: map[string]string{}}
	e.game = movegen.NewGame(e.variant.rules)
	e.searcher = search.New(e.variant.rules, e.newEvaluator, &e.variant.parameters)
	for _, o := range options {
		e.values[o.Name] = o.Default
	}
	e.configure()
	return e
}

// Variant returns the variant being played.
func (e *Engine) Variant() Variant { return e.variant }

// Game returns the engine's own game, on which moves may be played and undone.
func (e *Engine) Game() *movegen.Game { return e.game }

// SetGame makes g the engine's own game. If g is of another variant, the engine
// changes to that and clears its tables.
func (e *Engine) SetGame(g *movegen.Game) {
	for _, v := range variants {
		if v.rules == g.Rules() && v.rules != e.variant.rules {
			e.setVariant(v)
		}
	}
	e.game = g
}

func (e *Engine) setVariant(v Variant) {
	e.variant, e.game, e.values[variantOption] = v, movegen.NewGame(v.rules), v.Name()
	e.resetSearcher()
}

// NewGame sets up the start position and clears the tables, so that the engine
// searches as a new one with the same options would.
func (e *Engine) NewGame() {
	e.game = movegen.NewGame(e.variant.rules)
	e.searcher.Clear()
}

// Prepare allocates now what the next search would otherwise.
func (e *Engine) Prepare() { e.searcher.Prepare() }

// Evaluate returns the static evaluation of the present position from the
// mover's side, and its terms from White's.
func (e *Engine) Evaluate() (eval.Score, []eval.Term) {
	evaluator, p := e.newEvaluator(), e.game.Position()
	return evaluator.Evaluate(p, 0), evaluator.Terms(p)
}

// Search finds a move in the present position, as [search.Searcher.Search]
// does. It does not play the move.
func (e *Engine) Search(ctx context.Context, limits search.Limits, report func(search.Info)) search.Result {
	return e.searcher.Search(ctx, e.game, limits, report)
}
