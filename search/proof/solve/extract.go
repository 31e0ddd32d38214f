package solve

import (
	"conjure/board"
	"conjure/movegen"
	"conjure/search/proof/internal/movetable"
)

// extractor collects the proved positions that the roots depend on, and leaves out the rest.
type extractor struct {
	*worker
	// taken holds the positions that are in the proof, with either side to move, and their exact lengths.
	taken map[movetable.Key]win
}

// extract returns the file of the proof, once the roots are proved.
func (w *worker) extract() []byte {
	x := extractor{w, map[movetable.Key]win{}}
	for i := range w.roots {
		x.take(&w.roots[i])
	}
	var entries []movetable.Entry
	for key, taken := range x.taken {
		if !taken.isDefenders() {
			entries = append(entries, movetable.Entry{Key: key, Move: taken.move.String(), Number: taken.length})
		}
	}
	return movetable.Proof.Encode(&movetable.File{Rules: w.rules, Reach: w.settings.Reach, Roots: w.roots, Tables: []*movetable.Table{movetable.New(entries)}})
}

// take adds a position with the winner to move, and returns the length of its win. An illegal move from a merged file is
// left out, so that the checker reports the gap.
func (x *extractor) take(at *board.Position) uint16 {
	if _, length := x.finder.Shortest(at); length > 0 {
		return uint16(length)
	}
	key := movetable.KeyOf(x.rules, at)
	chosen, again := x.taken[key]
	if again && x.holds(chosen, at) {
		return chosen.length
	}
	if !again {
		chosen, _ = x.win(key)
		chosen.move = x.preferJoining(at, chosen)
	}
	m, err := movegen.ParseMove(x.rules, at, chosen.move.String())
	if err != nil {
		return 0
	}
	chosen.clock = clockOf(at)
	x.taken[key] = chosen // before its replies, so that even a cycle ends
	after := new(board.Position)
	x.rules.Play(after, at, m)
	chosen.length = x.takeReplies(after)
	x.taken[key] = chosen
	return chosen.length
}

func (x *extractor) takeReplies(p *board.Position) (length uint16) {
	key, next := movetable.KeyOf(x.rules, p), new(board.Position)
	if taken, found := x.taken[key]; found && x.holds(taken, p) {
		return taken.length
	}
	for _, reply := range x.rules.Generate(p, movegen.All, new(movegen.MoveBuffer)) {
		x.rules.Play(next, p, reply)
		length = max(length, 1+x.take(next))
	}
	x.taken[key] = win{length: length, clock: clockOf(p)}
	return length
}

// preferJoining returns a move that transposes into a position already in the proof, if one wins no later than the
// position's own move. Otherwise it returns that own move.
func (x *extractor) preferJoining(at *board.Position, own win) moveText {
	next := new(board.Position)
	for _, m := range x.rules.Generate(at, movegen.All, new(movegen.MoveBuffer)) {
		x.rules.Play(next, at, m)
		if taken, found := x.taken[movetable.KeyOf(x.rules, next)]; found && taken.length <= own.length && x.holds(taken, next) {
			own = win{move: textOf(movegen.FormatMove(x.rules, m)), length: taken.length}
		}
	}
	return own.move
}
