// Package openings supplies the positions that games start from: generated from
// a seed, or read from a book.
package openings

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
	"conjure/search"
	"conjure/search/engine"
)

const (
	// DefaultPlies is the length of a generated opening.
	DefaultPlies = 8
	// MaxPlies is a length that random play still reaches in every game.
	MaxPlies = 60

	// candidates is how many random positions each opening is chosen from.
	candidates = 48
	// balanced is the score within which the first candidate found is taken.
	balanced eval.Score = 60
	// A glance spares most lopsided candidates the proper search.
	glanceNodes, searchNodes = 300, 5000
	// longestWalk is the number of plies after which no new position is taken to be left.
	longestWalk = 100_000
)

// Generator is a list of distinct openings that are near to balanced. From a
// built-in variant's start it is endless.
//
// Random play from the seed deals each opening candidates of its own, which is
// cheap. Only an opening that is asked for costs searches, and it does not
// depend on which others were asked for. The searches count nodes, so one
// release gives the same list on every machine.
//
// A Generator is not safe for concurrent use. It is fastest in rising order.
type Generator struct {
	rules  movegen.Rules
	seed   uint64
	plies  int
	engine *engine.Engine

	start *board.Position
	// level is the score for White that counts as balanced.
	level  eval.Score
	random *rand.PCG
	seen   map[board.Key]struct{}
	dealt  int // openings
	hand   [candidates]board.Position
	held   int // in hand; fewer than it has room for once the positions have run out
	buffer movegen.MoveBuffer
}

// NewGenerator returns the openings of a seed. Each is the given number of
// plies deep, at most [MaxPlies], or deeper where it would repeat another.
func NewGenerator(rules movegen.Rules, seed uint64, plies int) *Generator {
	g := &Generator{rules: rules, seed: seed, plies: min(plies, MaxPlies), engine: engine.New(), start: movegen.NewGame(rules).Position()}
	must(g.engine.SetOption("Hash", "1"))
	g.rewind()
	return g
}

// BranchFrom has the openings begin at a position that is not over. They are
// then chosen to keep its score, be that level or not.
func (g *Generator) BranchFrom(p *board.Position) {
	if p.Key() != g.start.Key() {
		g.engine.SetGame(movegen.NewGameAt(g.rules, p))
		g.level = g.scoreForWhite(searchNodes)
	}
	g.start = p
	g.rewind()
}

// String describes the list, for telling whether two matches share it.
func (g *Generator) String() string { return fmt.Sprintf("seed %d, %d plies", g.seed, g.plies) }

// Opening returns a new game, without moves, that starts from the opening with
// an index counted from 0. It returns nil if the positions have run out.
func (g *Generator) Opening(index int) *movegen.Game {
	if index < g.dealt-1 {
		g.rewind()
	}
	for ; g.dealt <= index; g.dealt++ {
		if g.held < candidates {
			g.held = 0
			break
		}
		for g.held = 0; g.held < candidates && g.walk(&g.hand[g.held]); {
			g.held++
		}
	}
	if g.held == 0 {
		return nil
	}
	return g.choose()
}

func (g *Generator) rewind() {
	g.random, g.seen, g.dealt, g.held = rand.NewPCG(g.seed, 0), map[board.Key]struct{}{}, 0, candidates
}

// walk plays at random until p is a live position that no walk has ended in.
func (g *Generator) walk(p *board.Position) (found bool) {
	*p = *g.start
	for ply, steps := 0, 0; steps < longestWalk; ply, steps = ply+1, steps+1 {
		moves := g.rules.Generate(p, movegen.All, &g.buffer)
		if len(moves) == 0 || g.rules.Assess(p).Has(movegen.Drawn) {
			*p, ply = *g.start, -1
			continue
		}
		if _, taken := g.seen[p.Key()]; ply >= g.plies && !taken {
			g.seen[p.Key()] = struct{}{}
			return true
		}
		slices.Sort(moves) // the generator promises no order
		g.rules.Play(p, p, moves[g.random.Uint64()%uint64(len(moves))])
	}
	return false
}

// choose returns the first balanced candidate, or else the least lopsided.
func (g *Generator) choose() *movegen.Game {
	g.engine.NewGame()
	best, least := 0, eval.Score(math.MaxInt32)
	for i := range g.held {
		g.engine.SetGame(g.game(i))
		imbalance := g.imbalance(glanceNodes)
		if imbalance <= 3*balanced {
			imbalance = g.imbalance(searchNodes)
		}
		if imbalance < least {
			best, least = i, imbalance
		}
		if least <= balanced {
			break
		}
	}
	return g.game(best)
}

func (g *Generator) imbalance(nodes uint64) eval.Score {
	excess := g.scoreForWhite(nodes) - g.level
	return max(excess, -excess)
}

func (g *Generator) scoreForWhite(nodes uint64) eval.Score {
	score := g.engine.Search(context.Background(), search.Limits{Nodes: nodes}, nil).Score
	if g.engine.Game().Position().SideToMove() == board.Black {
		return -score
	}
	return score
}

func (g *Generator) game(candidate int) *movegen.Game {
	return movegen.NewGameAt(g.rules, &g.hand[candidate])
}

// must stops at an error that no input can cause.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
