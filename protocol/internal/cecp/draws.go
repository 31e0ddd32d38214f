package cecp

import (
	"strconv"

	"conjure/eval"
	"conjure/movegen"
)

const (
	// levelScore is the most that is no lead, and losingScore a deficit at which any draw is welcome.
	levelScore, losingScore eval.Score = 15, 150
	// openingPlies are too few for a level game to be worth ending.
	openingPlies = 40
	// levelMoves in a row make the engine offer a draw.
	levelMoves = 15
)

// settlesFor reports whether a draw would do for the engine, which has a score.
func (s *session) settlesFor(score eval.Score) bool {
	game := s.table.Game()
	rules := game.Rules()
	contempt, _ := strconv.Atoi(s.engine.Option("Contempt")) // the option is a number
	lead, young := score+eval.Score(contempt), game.Ply() < openingPlies && movegen.FormatFEN(rules, game.Start()) == rules.StartFEN()
	return !rules.Assess(game.Position()).Has(movegen.NoDraw) && (lead <= -losingScore || lead <= levelScore && !young)
}

// considerDraw answers the opponent's offer. To decline is to say nothing. In force mode the engine
// has no side, so it takes only a draw that would do for both, and otherwise waits to be given one.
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

// offerDrawIfLevel spares a person a dead game. Engines play theirs out, so that a match is decided by the rules.
func (s *session) offerDrawIfLevel(score eval.Score) {
	if s.level++; max(score, -score) > levelScore || !s.settlesFor(score) {
		s.level = 0
	}
	if s.level == levelMoves && !s.facesEngine {
		s.out.Print("offer draw")
	}
}
