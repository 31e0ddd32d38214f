// Package book builds an opening book by drop-out expansion, one move at a time.
//
// Each position has its book moves, and a score for the best move that is not in the book. Scores are backed up by minimax. A path costs
// a fixed amount for each ply, plus whatever each of its moves loses against the best one, and the cheapest paths are extended first.
// A move is taken to lose something for each that ranks above it, or a game with dozens of level moves would get no line of any length.
//
// A position and its mirror image are one. It keeps the form in which it was first reached, and is written where a line reaches that.
package book

import (
	"cmp"
	"slices"

	"conjure/board"
	"conjure/eval"
	"conjure/eval/fit"
	"conjure/internal/study/review"
	"conjure/movegen"
	"conjure/movegen/pgn"
	"conjure/movegen/symmetry"
)

const (
	// plyCost is the cost of one ply, in centipawns: a line that is this much worse is extended one ply less.
	plyCost = 12
	// rankCost is the least that a move is taken to lose, in centipawns, for each better move in the book.
	rankCost = 24
	// A move's value shifts by resultWeight centipawns times the points per game that its playouts scored above expectation.
	// The average includes priorGames imaginary games that went as expected, so that a few playouts count for little.
	resultWeight, priorGames = 400, 8
)

// Book is a graph, since lines transpose.
type Book struct {
	rules     movegen.Rules
	root      *position
	positions map[board.Key]*position
	// source is the game that the book was read from, or an empty one for a new book. Its tags are written back.
	source *pgn.Game
	// Moves counts the moves in the book.
	Moves int
}

type position struct {
	board.Position
	moves []*move
	// rest is the mover's score with the best move that is not in the book. The position is closed if there is no such move.
	rest   eval.Score
	closed bool
	// unsearched says that a person has added the position, or a move in it, since a search gave rest.
	unsearched bool

	// The fields below are computed by propagate.
	value     eval.Score
	state     visitState
	cost, ply int
	via       *move // the last move of the cheapest path here, or nil at the root
}

type visitState uint8

const (
	unvisited visitState = iota
	visiting
	visited
)

type move struct {
	board.Move
	from, to *position
	// mirrors says that the move leads to the mirror image of to.
	mirrors bool
	// games counts the playouts that went through the move, indexed by White's half points.
	games [3]int
	notes notes
}

// New returns a book without moves, which begins at a game's present position.
func New(game *movegen.Game) *Book {
	b := &Book{rules: game.Rules(), positions: map[board.Key]*position{}, source: pgn.NewGame(movegen.NewGameAt(game.Rules(), game.Position()))}
	b.source.SetTag("Event", event)
	b.root = b.at(game.Position(), 0)
	return b
}

// at returns a position of the book, which is added with a score if it is new.
func (b *Book) at(p *board.Position, score eval.Score) *position {
	if b.positions[p.Key()] == nil {
		result := movegen.NewGameAt(b.rules, p).Result()
		if result.Over() {
			score = eval.OfResult(result, p.SideToMove())
		}
		b.positions[p.Key()] = &position{Position: *p, rest: score, closed: result.Over()}
	}
	return b.positions[p.Key()]
}

// add returns a position's move, which is added with its mover's score if it is new.
func (b *Book) add(from *position, m board.Move, score eval.Score) *move {
	if i := slices.IndexFunc(from.moves, func(known *move) bool { return known.Move == m }); i >= 0 {
		return from.moves[i]
	}
	var next board.Position
	b.rules.Play(&next, &from.Position, m)
	known, added := &next, &move{Move: m, from: from}
	if image := symmetry.Mirror(b.rules, &next); b.positions[next.Key()] == nil && b.positions[image.Key()] != nil {
		known, added.mirrors = image, true
	}
	added.to = b.at(known, review.After(score))
	from.moves, b.Moves = append(from.moves, added), b.Moves+1
	// A move stands for two at most, so the count mostly spares the list.
	from.closed = from.closed || 2*len(from.moves) >= b.rules.Count(&from.Position) && len(b.otherMoves(from)) == 0
	return added
}

// otherMoves returns the moves that are not in the book. Of two that lead to mirror images, only one counts.
func (b *Book) otherMoves(p *position) []board.Move {
	reached := map[board.Key]bool{}
	repeats := func(m board.Move) bool {
		var next board.Position
		b.rules.Play(&next, &p.Position, m)
		known := reached[next.Key()]
		reached[next.Key()], reached[symmetry.Mirror(b.rules, &next).Key()] = true, true
		return known
	}
	for _, m := range p.moves {
		repeats(m.Move)
	}
	return slices.DeleteFunc(movegen.NewGameAt(b.rules, &p.Position).LegalMoves(), repeats)
}

// minimax returns a position's value. A line that comes back to a position is a draw.
func (p *position) minimax() eval.Score {
	if p.state == unvisited {
		p.state, p.value = visiting, 0
		best := p.rest
		for i, m := range p.moves {
			if score := review.Before(m.to.minimax()); score > best || i == 0 && p.closed {
				best = score
			}
		}
		p.state, p.value = visited, best
	}
	return p.value
}

// value returns the move's minimax value for the mover. It is valid after propagate.
func (m *move) value() eval.Score { return review.Before(m.to.value) }

func (m *move) played() int { return m.games[0] + m.games[1] + m.games[2] }

// adjustedValue is the value, raised if the move's playouts have scored better than it predicts, and lowered if worse.
func (m *move) adjustedValue() int {
	games, points := float64(m.played()), float64(m.games[1])/2+float64(m.games[2-2*m.from.SideToMove()])
	return int(m.value()) + int(resultWeight*(points-games*fit.Label(m.value()))/(games+priorGames))
}

// best returns the highest adjusted value of a position's moves, or its rest if that is higher.
func (p *position) best() int {
	best := int(p.rest)
	for i, m := range p.moves {
		if m.adjustedValue() > best || i == 0 && p.closed {
			best = m.adjustedValue()
		}
	}
	return best
}

// propagate backs up the values, sorts the moves by them, and finds the cheapest path to each position. It
// returns the positions in breadth-first order.
func (b *Book) propagate() []*position {
	for _, p := range b.positions {
		p.state = unvisited
		// With cycles, the values depend on the order of the moves, so that must not depend on the order in which they were added.
		slices.SortFunc(p.moves, func(x, y *move) int { return cmp.Compare(x.Move, y.Move) })
	}
	b.root.minimax()
	for _, p := range b.positions {
		slices.SortStableFunc(p.moves, func(x, y *move) int { return cmp.Compare(y.value(), x.value()) })
	}
	return b.findPaths(true)
}

// findPaths finds the cheapest path to each position, with or without the moves that lead to mirror images. Every position
// has one without, by which it came into the book.
func (b *Book) findPaths(throughImages bool) (all []*position) {
	for _, p := range b.positions {
		p.via = nil
	}
	all = []*position{b.root}
	for queue := []*position{b.root}; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		best := p.best()
		for rank, m := range p.moves {
			cost := p.cost + plyCost + detourCost(best-m.adjustedValue(), rank)
			if m.to == b.root || m.mirrors && !throughImages || m.to.via != nil && cost >= m.to.cost {
				continue
			}
			if m.to.via == nil {
				all = append(all, m.to)
			}
			m.to.cost, m.to.ply, m.to.via = cost, p.ply+1, m
			// The halfmove clock affects a search, so it is taken from the cheapest path, and not from the first one added.
			if b.rules.Play(&m.to.Position, &p.Position, m.Move); m.mirrors {
				m.to.Position = *symmetry.Mirror(b.rules, &m.to.Position)
			}
			queue = append(queue, m.to)
		}
	}
	return all
}

// detourCost returns what a path pays for a move that loses some centipawns against the best, and that so many book moves come before.
func detourCost(loss, rank int) int { return max(loss, rank*rankCost) }

// unsearched returns the positions whose scores are not from a search.
func (b *Book) unsearched() []*position {
	return slices.DeleteFunc(b.propagate(), func(p *position) bool { return !p.unsearched || p.closed })
}

// IsScored reports whether every score is from a search. After [Read] that may take [Book.Grow].
func (b *Book) IsScored() bool { return len(b.unsearched()) == 0 }

// frontier returns up to n positions to extend, the cheapest first. It leaves out those that are decided or maxPlies deep.
func (b *Book) frontier(n, maxPlies int) []*position {
	open := slices.DeleteFunc(b.propagate(), func(p *position) bool {
		return p.closed || p.ply >= maxPlies || len(p.moves) > 0 && (p.value.IsWin() || p.rest.IsLoss())
	})
	costs := map[*position]int{}
	for _, p := range open {
		costs[p] = p.cost + detourCost(p.best()-int(p.rest), len(p.moves))
	}
	slices.SortStableFunc(open, func(x, y *position) int { return cmp.Compare(costs[x], costs[y]) })
	return open[:min(len(open), n)]
}
