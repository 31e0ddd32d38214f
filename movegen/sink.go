package movegen

import (
	"slices"

	"conjure/board"
)

// MaxMoves bounds the number of legal moves in any position that [ParseFEN]
// accepts or that play reaches from one:
//
//   - 8x8: a king with 10 moves and 15 other pieces with at most 27 each, 415.
//   - ChessFree60: a piece has at most 19 moves, of which 3 cross. With one kind
//     to summon on 8 squares that is 43 for each of at most 8 pieces, 344; with
//     a choice of two it is 67 for each of at most 4.
//   - Heaven: each of the 14 pieces, on the board or in hand, has fewer than
//     39 squares to go to.
const MaxMoves = 14 * 39

// MoveBuffer is room for the moves of one position. Keep it in a long-lived
// value: one declared in a function is allocated on the heap at every call.
type MoveBuffer struct{ moves [MaxMoves]board.Move }

// everywhere is the set of all squares.
const everywhere = ^board.Bitboard(0)

// sink selects and receives the moves of a generator. Listing, counting and
// checking a move are all done by the same generator with different sinks, so
// they cannot disagree about legality. Each kind of rules spells out those three
// methods, since a sink passed through an interface would escape to the heap.
type sink struct {
	moves    []board.Move // nil to count only
	count    int
	from, to board.Bitboard
	set      MoveSet
	passed   bool
}

func listing(set MoveSet, buffer *MoveBuffer) sink {
	return sink{moves: buffer.moves[:], from: everywhere, to: everywhere, set: set}
}

func counting() sink { return sink{from: everywhere, to: everywhere} }

// siblings is room for the moves that share both squares: at most a crossing
// alone and with two kinds of summon on eight squares.
type siblings [17]board.Move

// probing returns a sink for the moves that have m's squares.
func probing(m board.Move, room *siblings) sink {
	if m == board.Pass {
		return counting() // a pass is legal only if nothing else is
	}
	return sink{moves: room[:], from: m.From().Bitboard(), to: m.To().Bitboard()}
}

// found reports whether a sink from probing has received m.
func (s *sink) found(m board.Move) bool {
	if m == board.Pass {
		return s.passed
	}
	return slices.Contains(s.listed(), m)
}

func (s *sink) listed() []board.Move { return s.moves[:s.count] }

// targets returns the selected squares among those where a move is noisy and
// those where it is quiet.
func (s *sink) targets(noisy, quiet board.Bitboard) board.Bitboard {
	switch s.set {
	case Noisy:
		return noisy & s.to
	case Quiet:
		return quiet & s.to
	default:
		return (noisy | quiet) & s.to
	}
}

func (s *sink) add(m board.Move) {
	if s.moves != nil {
		s.moves[s.count] = m
	}
	s.count++
}

// addEach adds first, a move to square 0, once for each target instead.
func (s *sink) addEach(first board.Move, targets board.Bitboard) {
	if s.moves == nil {
		s.count += targets.Count()
		return
	}
	for ; targets != 0; targets &= targets - 1 {
		s.moves[s.count] = first | board.Move(targets.First())
		s.count++
	}
}

// origin returns the ordinary move from a square that addEach completes.
func origin(from board.Square) board.Move { return board.NewMove(board.Normal, from, 0, board.NoKind) }

// addPass adds the pass of a side that has no other move.
func (s *sink) addPass() {
	s.passed = true
	s.add(board.Pass)
}

// mayPass reports whether s has received nothing and would take a pass. Unless
// it selects every move, the caller must still make sure that there is none.
func (s *sink) mayPass() bool { return s.count == 0 && s.set != Noisy && s.from == everywhere }

// addSteps adds template, a move from and to square 0, once for each target,
// coming from step squares before it.
func (s *sink) addSteps(template board.Move, targets board.Bitboard, step int) {
	if s.moves == nil {
		s.count += targets.Count()
		return
	}
	s.listSteps(template, targets, step)
}

func (s *sink) listSteps(template board.Move, targets board.Bitboard, step int) {
	for ; targets != 0; targets = targets.Rest() {
		to := targets.First()
		s.moves[s.count] = template | board.NewMove(board.Normal, to-board.Square(step), to, board.NoKind)
		s.count++
	}
}
