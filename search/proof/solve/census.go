package solve

import (
	"context"

	"conjure/board"
	"conjure/internal/base/spec"
	"conjure/movegen"
)

// census settles a position exactly, if few enough can be reached from it. It is the one way to show that a
// position is drawn by repetition: it finds all that the winner can force, and so also what it cannot.
type census struct {
	rules movegen.Rules
	// heedsClock tells positions apart by their halfmove clocks. Without that there may be far fewer, and what
	// is not won without the move-count rule is not won with it. But only with it is a win sure.
	heedsClock bool

	numbers map[board.Key]int32
	waiting []board.Position // those with the last numbers
	// needs counts, for each position, the moves that must still be found to lead to a win: one of the winner's, or all of the defender's.
	needs   []int32
	parents [][]int32
	won     []int32
}

// newCensuses returns those that could settle a position of a game.
func newCensuses(rules movegen.Rules) []census {
	if spec.Of(rules).Draws.Clock == spec.Never {
		return []census{{rules: rules}}
	}
	return []census{{rules: rules}, {rules: rules, heedsClock: true}}
}

// rulesOutAWin gives each census a share of the nodes that a round of proving has had. It
// drops those that have found a win, or have been tried as far as the memory allows.
func (w *worker) rulesOutAWin(censuses *[]census, root *board.Position, round uint64) bool {
	const nodesPerPosition, bytesPerPosition = 32, 400
	if !w.counting.TryLock() {
		return false
	}
	defer w.counting.Unlock()
	most := uint64(w.room / bytesPerPosition)
	limit := min(round/nodesPerPosition, most)
	var open []census
	for _, unused := range *censuses {
		c := unused // what it explores is not kept for the next round
		whole := c.explore(w.ctx, root, int(limit))
		if w.spend(uint64(len(c.numbers))); whole && !c.isWon() {
			return true
		}
		if !whole && limit < most {
			open = append(open, unused)
		}
	}
	*censuses = open
	return false
}

// explore numbers the positions that can be reached, and reports whether it has seen them all.
func (c *census) explore(ctx context.Context, root *board.Position, limit int) bool {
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
			if c.rules.Play(next, &p, m); !c.heedsClock {
				next.SetCounters(0, 1)
			}
			child := c.number(next)
			c.parents[child] = append(c.parents[child], here)
		}
	}
	return true
}

func (c *census) number(p *board.Position) int32 {
	key := p.Key() + board.Key(p.HalfmoveClock())
	n, found := c.numbers[key]
	if !found {
		n = int32(len(c.numbers))
		c.numbers[key], c.waiting, c.needs, c.parents = n, append(c.waiting, *p), append(c.needs, 1), append(c.parents, nil)
	}
	return n
}

// isWon works back from the wins, and reports whether that reaches the root.
func (c *census) isWon() bool {
	for ; len(c.won) > 0; c.won = c.won[1:] {
		for _, parent := range c.parents[c.won[0]] {
			if c.needs[parent]--; c.needs[parent] == 0 {
				c.won = append(c.won, parent)
			}
		}
	}
	return c.needs[0] <= 0
}
