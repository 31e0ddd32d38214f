package solve

import (
	"conjure/board"
	"conjure/movegen"
	"conjure/search/proof/internal/movetable"
)

// Status tells how far a solver has got.
type Status struct {
	// Proved counts the positions that are known to be won, with either side to move. Not all will be in the proof.
	Proved int
	Nodes  uint64
	// Line is where the work is: the winner's move, the first reply that is still open, and so on for a few moves.
	Line []Step
}

// Step is one of the winner's moves, and the progress on the replies to it. Replies that lose to a short win are not
// counted. No replies are counted while the move is still being chosen.
type Step struct {
	Move     string
	Answered int
	Open     []string
	// Size is the engine's guess at the positions in the proof of the move, to within a factor of ten or so.
	// Beyond 1e10 it is infinite.
	Size float64
}

// Status returns how the first root that is not proved stands.
func (s *Solver) Status() Status {
	const steps = 4
	s.lock.RLock()
	status := Status{Proved: len(s.wins), Nodes: s.nodes.Load()}
	s.lock.RUnlock()
	for _, p := range s.roots {
		for more := true; more && len(status.Line) < steps; {
			var step Step
			if step, more = s.stepFrom(&p); step.Move != "" {
				status.Line = append(status.Line, step)
			}
		}
		if status.Line != nil {
			break
		}
	}
	return status
}

// stepFrom describes the choice in p, and moves p on to the first open reply if there is one.
func (s *Solver) stepFrom(p *board.Position) (step Step, more bool) {
	node := s.peek(movetable.KeyOf(s.rules, p))
	if node == nil {
		return step, false
	}
	c := node.choice.Load()
	if c == nil {
		return step, false
	}
	if step.Move, step.Size = c.text, proofSize(c.score); c.replyList.Load() == nil {
		return step, false
	}
	for _, r := range c.replyList.Load().replies {
		if _, won := s.win(r.key); won {
			step.Answered++
		} else {
			step.Open = append(step.Open, movegen.FormatMove(s.rules, r.move))
		}
	}
	game := movegen.NewGameAt(s.rules, p)
	more = step.Open != nil && game.PlayText(step.Move, step.Open[0]) == nil
	*p = *game.Position()
	return step, more
}
