package search

import (
	"math"

	"conjure/board"
	"conjure/movegen"
)

// scoredMove packs an ordering score, a move and the move's index in its queue, from the high bits down. So the maximum of
// a list is its best move, and also says where that move is.
type scoredMove int64

const (
	indexBits = 10 // enough for movegen.MaxMoves
	indexMask = 1<<indexBits - 1
	// taken is below every scored move, and its move is NoMove.
	taken scoredMove = math.MinInt64

	groupSize = 8
	maxGroups = movegen.MaxMoves/groupSize + 2 // with room to pad the last
)

func (s scoredMove) move() board.Move { return board.Move(s >> indexBits) }

// moveQueue yields moves by falling score. Most nodes take only a few, so sorting would be wasted. It is a tournament of two
// rounds: taking a move replays only its group and the final, in loops whose lengths the processor can predict.
type moveQueue struct {
	best    scoredMove
	length  int
	winners [maxGroups]scoredMove // by group
	moves   [maxGroups * groupSize]scoredMove
}

// clear empties the queue. Moves are then added, and start is called before the first is taken.
func (q *moveQueue) clear() { q.length, q.best = 0, taken }

func (q *moveQueue) add(m board.Move, score int) {
	q.moves[q.length] = (scoredMove(score)<<32|scoredMove(m))<<indexBits | scoredMove(q.length)
	q.length++
}

func (q *moveQueue) start() {
	if q.length == 0 {
		return
	}
	pad := (*[groupSize - 1]scoredMove)(q.moves[q.length:])
	pad[0], pad[1], pad[2], pad[3], pad[4], pad[5], pad[6] = taken, taken, taken, taken, taken, taken, taken
	best := taken
	for group := range q.groups() {
		best = max(best, q.playGroup(group))
	}
	q.best = best
}

func (q *moveQueue) groups() uint { return uint(q.length+groupSize-1) / groupSize }

// playGroup finds, records and returns the winner of a group. It is unrolled by hand, since the Go compiler unrolls no loop.
func (q *moveQueue) playGroup(group uint) scoredMove {
	g := (*[groupSize]scoredMove)(q.moves[group*groupSize:])
	q.winners[group] = max(max(g[0], g[1], g[2], g[3]), max(g[4], g[5], g[6], g[7]))
	return q.winners[group]
}

// peek returns the move that take would.
func (q *moveQueue) peek() board.Move { return q.best.move() }

// take removes and returns the best move, or NoMove if none is left.
func (q *moveQueue) take() board.Move {
	first := q.best
	if first == taken {
		return board.NoMove
	}
	index := uint(first & indexMask)
	q.moves[index] = taken
	best := q.playGroup(index / groupSize)
	for _, winner := range q.winners[:q.groups()] {
		best = max(best, winner)
	}
	q.best = best
	return first.move()
}
