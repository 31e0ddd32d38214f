// Package book grows a tree of openings, one move at a time, where the best play is least known.
//
// Each position has its moves in the book, and a score for the best of the rest. Scores
// are backed up by minimax. The way to a position costs something for each ply, and
// whatever each move on it loses against the best. The cheapest ways are extended first.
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
)

const (
	// plyCost is the loss, in centipawns, for which a line is left one ply shorter.
	plyCost = 12
	// Each point that a move's games have scored beyond its value counts for surplusWorth, spread over priorGames more than there are.
	surplusWorth, priorGames = 400, 8
)

// Book is a graph, since lines transpose.
type Book struct {
	rules     movegen.Rules
	root      *position
	positions map[board.Key]*position
	// source is what the book was read from, or has its tags if it is new.
	source *pgn.Game
	// Moves counts the moves in the book.
	Moves int
}

type position struct {
	board.Position
	moves []*move
	// rest is the mover's score with a move that is not in the book. If there is no such move, the position is closed.
	rest   eval.Score
	closed bool
	// unsearched says that a person has added the position, or a move in it, since a search gave rest.
	unsearched bool

	// These follow from the above: see appraise.
	value     eval.Score
	state     valuation
	cost, ply int
	via       *move // the end of the cheapest way here, or nil at the root
}

type valuation uint8

const (
	unvalued valuation = iota
	valuing
	valued
)

type move struct {
	board.Move
	from, to *position
	// games counts those that went through it, by White's half points.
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
		if _, lost := result.Winner(); lost {
			score = -eval.WinIn(0)
		} else if result.Over() {
			score = 0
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
	added := &move{Move: m, from: from, to: b.at(&next, review.After(score))}
	from.moves, b.Moves = append(from.moves, added), b.Moves+1
	from.closed = from.closed || len(from.moves) == b.rules.Count(&from.Position)
	return added
}

// minimax returns a position's value. A line that comes back to a position is a draw.
func (p *position) minimax() eval.Score {
	if p.state == unvalued {
		p.state, p.value = valuing, 0
		best := p.rest
		for i, m := range p.moves {
			if score := review.Before(m.to.minimax()); score > best || i == 0 && p.closed {
				best = score
			}
		}
		p.state, p.value = valued, best
	}
	return p.value
}

// value is the mover's, once the book is appraised.
func (m *move) value() eval.Score { return review.Before(m.to.value) }

func (m *move) played() int { return m.games[0] + m.games[1] + m.games[2] }

// merit is the value, raised if the move's games have gone better than that promises, and lowered if worse.
func (m *move) merit() int {
	games, points := float64(m.played()), float64(m.games[1])/2+float64(m.games[2-2*m.from.SideToMove()])
	return int(m.value()) + int(surplusWorth*(points-games*fit.Label(m.value()))/(games+priorGames))
}

// best returns the highest merit of a position's moves and its rest.
func (p *position) best() int {
	best := int(p.rest)
	for i, m := range p.moves {
		if m.merit() > best || i == 0 && p.closed {
			best = m.merit()
		}
	}
	return best
}

// appraise backs up the values, sorts the moves by them, and finds the cheapest way to each position. It lists them in the order of finding.
func (b *Book) appraise() (all []*position) {
	for _, p := range b.positions {
		p.state, p.via = unvalued, nil
		// Where lines run in circles the order matters, so it must not depend on the order of adding.
		slices.SortFunc(p.moves, func(x, y *move) int { return cmp.Compare(x.Move, y.Move) })
	}
	b.root.minimax()
	all = []*position{b.root}
	for queue := []*position{b.root}; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		slices.SortStableFunc(p.moves, func(x, y *move) int { return cmp.Compare(y.value(), x.value()) })
		best := p.best()
		for _, m := range p.moves {
			if cost := p.cost + plyCost + best - m.merit(); m.to != b.root && (m.to.via == nil || cost < m.to.cost) {
				if m.to.via == nil {
					all = append(all, m.to)
				}
				m.to.cost, m.to.ply, m.to.via = cost, p.ply+1, m
				// The halfmove clock sways a search, so it too must not depend on the order of adding.
				b.rules.Play(&m.to.Position, &p.Position, m.Move)
				queue = append(queue, m.to)
			}
		}
	}
	return all
}

// unsearched returns the positions whose scores are not from a search.
func (b *Book) unsearched() []*position {
	return slices.DeleteFunc(b.appraise(), func(p *position) bool { return !p.unsearched || p.closed })
}

// IsScored reports whether every score is from a search. After [Read] that may take [Book.Grow].
func (b *Book) IsScored() bool { return len(b.unsearched()) == 0 }

// frontier returns up to n positions whose next move is most wanted. Those that are decided, or maxPlies deep, want none.
func (b *Book) frontier(n, maxPlies int) []*position {
	open := slices.DeleteFunc(b.appraise(), func(p *position) bool {
		return p.closed || p.ply >= maxPlies || len(p.moves) > 0 && (p.value.IsWin() || p.rest.IsLoss())
	})
	costs := map[*position]int{}
	for _, p := range open {
		costs[p] = p.cost + p.best() - int(p.rest)
	}
	slices.SortStableFunc(open, func(x, y *position) int { return cmp.Compare(costs[x], costs[y]) })
	return open[:min(len(open), n)]
}
