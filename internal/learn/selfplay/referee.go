package selfplay

import (
	"conjure/board"
	"conjure/eval"
	"conjure/internal/learn/traindata"
	"conjure/movegen"
)

const (
	// A game is given to the side that leads by winningScore for decidingPlies in a row, unless the referee is patient.
	winningScore, decidingPlies = 1200, 4
	// From drawnAfter plies on, as long a spell within levelScore draws.
	levelScore, drawingPlies, drawnAfter = 12, 12, 70
)

func winFor(c board.Color) traindata.Outcome {
	if c == board.White {
		return traindata.WhiteWins
	}
	return traindata.BlackWins
}

// referee ends games whose result is no longer in doubt.
type referee struct {
	patient        bool
	leader         board.Color
	leading, level int // plies in a row
}

// decide notes the mover's score in the present position.
func (r *referee) decide(game *movegen.Game, score eval.Score, opening int) (outcome traindata.Outcome, over bool) {
	leader, lead := game.Position().SideToMove(), score
	if score < 0 {
		leader, lead = leader.Other(), -score
	}
	r.leading, r.level = r.leading+1, r.level+1
	if lead < winningScore || leader != r.leader || game.Ply() < opening {
		r.leader, r.leading = leader, 0
	}
	if lead > levelScore || game.Ply() < drawnAfter {
		r.level = 0
	}
	if lead.IsWin() || r.leading >= decidingPlies && !r.patient {
		return winFor(leader), true
	}
	return traindata.Draw, r.level >= drawingPlies
}
