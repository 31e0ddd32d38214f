package cecp

import (
	"strconv"

	"conjure/eval"
	"conjure/movegen"
)

const (
	// A score up to levelScore counts as equal. An engine that is losingScore behind accepts any draw.
	levelScore, losingScore eval.Score = 15, 150
	// Before openingPlies have been played, an equal score is no reason for a draw.
	openingPlies = 40
	// The engine offers a draw after levelMoves equal scores in a row.
	levelMoves = 15
)

// settlesFor reports whether the engine would accept a draw with this score.
func (s *session) settlesFor(score eval.Score) bool {
	game := s.table.Game()
	rules := game.Rules()
	contempt, _ := strconv.Atoi(s.engine.Option("Contempt")) // the option is a number
	lead, young := score+eval.Score(contempt), game.Ply() < openingPlies && movegen.FormatFEN(rules, game.Start()) == rules.StartFEN()
	return !rules.Assess(game.Position()).Has(movegen.NoDraw) && (lead <= -losingScore || lead <= levelScore && !young)
}

// considerDraw answers the opponent's draw offer. It declines by saying nothing. In force mode the engine has no side, so it
// accepts only a draw that would suit both sides, and otherwise keeps the offer until it is given a side.
func (s *session) considerDraw() {
	if s.drawOffered = false; s.refused != nil || s.mode == analysing || s.table.Result().Over() {
		return
	}
	score := s.glance(true).Score
	if s.table.Game().Position().SideToMove() != s.side {
		score = -score
	}
	if s.settlesFor(score) && (s.mode != forced || s.settlesFor(-score)) {
		s.out.Print("offer draw")
	} else {
		s.drawOffered = s.mode == forced
	}
}

// offerDrawIfLevel offers a person a draw in a dead game. It offers none to another engine, so that a match is decided by
// the rules.
func (s *session) offerDrawIfLevel(score eval.Score) {
	if s.level++; max(score, -score) > levelScore || !s.settlesFor(score) {
		s.level = 0
	}
	if s.level == levelMoves && !s.facesEngine {
		s.out.Print("offer draw")
	}
}
