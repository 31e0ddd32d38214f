package solve

import (
	"context"

	"conjure/board"
	"conjure/internal/base/spec"
	"conjure/movegen"
)

// retrograde solves a position exactly by retrograde analysis, if few enough positions can be reached from it. It is the
// only way to show that a position is drawn by repetition: it finds every win that can be forced, so what remains is no win.
type retrograde struct {
	rules movegen.Rules
	// usesClock tells positions apart by their halfmove clocks. Ignoring the clock may leave far fewer positions, and is
	// enough to rule out a win, since the move-count rule only adds draws. But a win is certain only if the clock is used.
	usesClock bool

	numbers map[board.Key]int32
	waiting []board.Position // numbered, but not yet expanded
	// needs counts, for each position, how many more of its moves must be shown to win: one if the winner moves, and all if
	// the defender does.
	needs   []int32
	parents [][]int32
	won     []int32
}

// newRetrogrades returns the analyses to try in a game: without the halfmove clock and, if there is a move-count rule, with
// it.
func newRetrogrades(rules movegen.Rules) []retrograde {
	if spec.Of(rules).Draws.Clock == spec.Never {
		return []retrograde{{rules: rules}}
	}
	return []retrograde{{rules: rules}, {rules: rules, usesClock: true}}
}

// rulesOutAWin reports whether retrograde analysis shows that root is not won. Each analysis may explore positions in
// proportion to the nodes of the last round of proving. Those that have found a win or have reached the memory limit are
// removed from the list.
func (w *worker) rulesOutAWin(analyses *[]retrograde, root *board.Position, round uint64) bool {
	const nodesPerPosition, bytesPerPosition = 32, 400
	if !w.retrogradeLock.TryLock() {
		return false
	}
	defer w.retrogradeLock.Unlock()
	most := uint64(w.memoryLimit / bytesPerPosition)
	limit := min(round/nodesPerPosition, most)
	var open []retrograde
	for _, unused := range *analyses {
		c := unused // what it explores is not kept for the next round
		whole := c.explore(w.ctx, root, int(limit))
		if w.spend(uint64(len(c.numbers))); whole && !c.isWon() {
			return true
		}
		if !whole && limit < most {
			open = append(open, unused)
		}
	}
	*analyses = open
	return false
}

// explore numbers the positions that can be reached, and reports whether it has seen them all.
func (c *retrograde) explore(ctx context.Context, root *board.Position, limit int) bool {
	buffer, next, winner := new(movegen.MoveBuffer), new(board.Position), root.SideToMove()
	c.numbers = map[board.Key]int32{}
	c.number(root)
	for here := int32(0); len(c.waiting) > 0; here, c.waiting = here+1, c.waiting[1:] {
		if len(c.numbers) > limit || ctx.Err() != nil {
			return false
		}
		p := c.waiting[0]
		status, moves, defends := c.rules.Assess(&p), c.rules.Generate(&p, movegen.All, buffer), p.SideToMove() != winner
		if defends && (status.Has(movegen.Lost) || status.Has(movegen.InCheck) && len(moves) == 0) {
			c.won = append(c.won, here)
		}
		if status.Has(movegen.Drawn) || !movegen.CanWin(c.rules, &p, winner) {
			continue
		}
		if defends {
			c.needs[here] = int32(len(moves))
		}
		for _, m := range moves {
			if c.rules.Play(next, &p, m); !c.usesClock {
				next.SetCounters(0, 1)
			}
			child := c.number(next)
			c.parents[child] = append(c.parents[child], here)
		}
	}
	return true
}

func (c *retrograde) number(p *board.Position) int32 {
	key := p.Key() + board.Key(p.HalfmoveClock())
	n, found := c.numbers[key]
	if !found {
		n = int32(len(c.numbers))
		c.numbers[key], c.waiting, c.needs, c.parents = n, append(c.waiting, *p), append(c.needs, 1), append(c.parents, nil)
	}
	return n
}

// isWon propagates the wins backwards, and reports whether they reach the root.
func (c *retrograde) isWon() bool {
	for ; len(c.won) > 0; c.won = c.won[1:] {
		for _, parent := range c.parents[c.won[0]] {
			if c.needs[parent]--; c.needs[parent] == 0 {
				c.won = append(c.won, parent)
			}
		}
	}
	return c.needs[0] <= 0
}
