package conformance

import "testing"

func TestChessFree60RulesOfEntering(t *testing.T) {
	const (
		opening  = "K@c1,P@b2 K@e5,P@e4 b2b3 e4e3 b3b4 e5e4 "
		rookRace = "4k/5/4p/R4/2K2[QBPP] w - - 0 9"
	)
	runRuleCases(t, free60, []ruleCase{
		{rule: "1 the first turn", only: byPrefix{"K@a": "K@a1,P@a2 K@a1,P@b1 K@a1,P@b2"}, refuses: because{
			"K@c1":       "White's first turn places its king and, next to it, a pawn, as in K@",
			"K@c1,N@c2":  "White's first turn places",
			"K@c2,P@c1":  "White's king starts on its own back row, rank 1",
			"K@c1,P@e1":  "the pawn must enter next to the king on c1",
			"K@c1c,P@c2": "only in Creation Chess",
		}},
		{rule: "1 the king is not set up in check", fen: "5/5/5/5/K3R[kqrbnpppp] b", refuses: because{"K@e5,P@d5": "e5 is attacked by the rook on e1"}},
		{rule: "ruling: the set-up pawn is the lineup's first", play: "K@c1,P@b2 K@e5,P@e4", reaches: "4k/4p/5/1P3/2K2[QRBNPPPqrbnppp] w - - 0 2"},
		{rule: "2 no double step, pass or free entry", play: "K@c1,P@b2 K@e5,P@e4", refuses: because{
			"b2b4": "there is no double step", "0000": "there is no passing", "N@c2": "only when a crossing move summons it",
		}},
		{rule: "2 check", fen: "2r1k/5/5/P4/2K2[Qq] w", refuses: because{"a2a3": "the king is in check from the rook on c5"}},
		{
			rule: "3 a pawn follows its facing", fen: "4k/1n3/2P~2/1n3/4K[Qq] w", only: byPrefix{"c3": "c3b2 c3c2"},
			refuses: because{"c3b4": "the pawn on c3 faces rank 1, and moves and captures only in that direction"},
		},
		{rule: "3 other pieces ignore theirs", fen: "4k/4p/2N~2/5/4K[Qq] w", allows: "c3b5 c3b1"},
		{rule: "4 a crossing piece turns round", play: opening + "b4b5", reaches: "1P~3/4k/4p/5/2K2[QRBNPPPqrbnppp] b - - 5 4"},
		{rule: "4 and again at home", fen: "4k/4p/5/P~4/2K2[Qq] w", play: "a2a1", reaches: "4k/4p/5/5/P1K2[Qq] b - - 1 1"},
		{rule: "5 a crossing earns a summon", play: opening, allows: "b4b5,N@c2 b4b5,B@b1", refuses: because{
			"b4b5,R@c2": "the next piece of White's lineup is a bishop or a knight, not a rook",
			"b4b5,N@a1": "the knight must enter next to the king on c1",
			"c1b1,N@c1": "only a crossing earns a summon, and the king on c1 crosses on rank 5",
		}},
		{rule: "5 not in the middle, nor on a piece", fen: "4k/P3p/5/1KN2/5[Qq] w", refuses: because{
			"a4a5,Q@b3": "no piece may enter in the middle of the board, on rank 3",
			"a4a5,Q@c2": "a white knight stands on c2",
		}},
		{rule: "5 beside the king's new square", fen: "5/K4/5/4p/4k[Qq] w", only: byPrefix{"a4a5": "a4a5 a4a5,Q@a4 a4a5,Q@b4 a4a5,Q@b5"}},
		{rule: "5 a summon may mate", fen: "k4/2K1P/5/4p/5[Qq] w", play: "e4e5,Q@b4", result: "1-0 (checkmate)"},
		{
			rule: "the lineup's fourth is a power piece not yet summoned", fen: "4k/P3p/5/5/K4[QRBPPq] w",
			allows: "a4a5,R@b1 a4a5,B@b1", refuses: because{"a4a5,N@b1": "a rook or a bishop, not a knight"},
		},
		{rule: "ruling: a homeward crossing earns a summon", fen: "4k/4p/5/P~4/2K2[Qq] w", allows: "a2a1,Q@b1"},
		{
			rule: "ruling: a piece summoned in the enemy's half faces home", fen: "5/K4/5/4p/4k[QPq] w",
			play: "a4a5,P@b4", reaches: "K~4/1P~3/5/4p/4k~[Qq] b - - 0 1",
		},
		{rule: "ruling: a declined summon is not saved", play: opening + "b4b5 e4e5", refuses: because{"b5b4,N@c2": "only a crossing earns a summon"}},
		{
			rule: "ruling: a summon does not answer a check", fen: "2r1k/P4/5/5/2K2[Qq] w",
			refuses: because{"a4a5,Q@c2": "a move must be legal without its summon"},
		},
		{
			rule: "6 two summons in a row by the rook", fen: rookRace, play: "a2a5,P@b2 e5e4 a5a1,B@c2 e4e5",
			allows: "a1a5", refuses: because{"a1a5,P@d1": "the rook has earned two summons in a row"},
		},
		{rule: "6 the rook still turns round", fen: "5/4k/4p/5/R1K2[QPq] w - - 0 9 2/0 -", play: "a1a5", reaches: "R~4/4k/4p/5/2K2[QPq] b - - 1 9 2/0 -"},
		{rule: "6 another piece's summon ends the run", fen: "5/1P2k/4p/5/R1K2[QPq] w - - 0 9 2/0 -", play: "b4b5,P@c2 e4e5", allows: "a1a5,Q@b1"},
		{rule: "6 its crossing alone does not", fen: "5/1P2k/4p/5/R1K2[QPq] w - - 0 9 2/0 -", play: "b4b5 e4e5", only: byPrefix{"a1a5": "a1a5"}},
		{
			rule: "the last summon clears the run and all facings but the pawns'", fen: "5/4k/1P~2p/5/R1K2[Qq] w - - 0 9 1/0 -", play: "a1a5,Q@d1",
			reaches: "R4/4k/1P~2p/5/2KQ1[q] b - - 0 9",
		},
	})
}

func TestChessFree60RulesOfEnding(t *testing.T) {
	runRuleCases(t, free60, []ruleCase{
		{rule: "7 promotion with an empty lineup", fen: "5/P3k/4p/5/2K2[q] w", only: byPrefix{"a4": "a4a5b a4a5n a4a5r"}, refuses: because{
			"a4a5":       "the pawn must promote to a rook, a bishop or a knight, as in a4a5r",
			"a4a5q":      "but not a queen",
			"a4a5r,P@c2": "White's lineup is empty",
			"c1c2r":      "only a pawn that reaches its goal row promotes",
		}},
		{rule: "7 not before", fen: "5/P3k/4p/5/2K2[Qq] w", refuses: because{"a4a5r": "a pawn promotes only once White's lineup is empty"}},
		{
			rule: "7 a kind is chosen once in a set", fen: "5/P3k/4p/5/2K2[q] w - - 0 9 0/0 Rb", only: byPrefix{"a4": "a4a5b a4a5n"},
			refuses: because{"a4a5r": "White has already promoted to a rook"},
		},
		{rule: "7 the third completes the set", fen: "5/P3k/4p/5/2K2[q] w - - 5 9 0/0 RBb", play: "a4a5n", reaches: "N4/4k/4p/5/2K2[q] b - - 0 9 0/0 b"},
		{rule: "ruling: pawns promote on either row", fen: "5/4k/4p/P~4/2K2[q] w", only: byPrefix{"a2": "a2a1b a2a1n a2a1r"}},
		{
			rule: "8 a bare king with an empty lineup", fen: "4k/4p/5/5/K4[q] w", result: "0-1 (forfeit)",
			only: byPrefix{"": ""}, refuses: because{"a1a2": "White has forfeited, with a bare king and an empty lineup"},
		},
		{rule: "8 a bare king that can cross plays on", fen: "4k/4p/5/5/K4[Qq] w", result: "*"},
		{rule: "8 a walled-in king", fen: "5/4k/4r/5/K4[Qq] w", result: "0-1 (forfeit)", refuses: because{"a1a2": "a bare king that is walled in"}},
		{rule: "8 a wall with a loose piece is none", fen: "4k/5/4r/5/K4[Qq] w", result: "*"},
		{rule: "8 a pawn keeps a walled-in king in the game", fen: "5/4k/4r/P4/K4[Qq] w", result: "*"},
		{rule: "8 checkmate comes before forfeit", fen: "4k/5/5/4r/K3r[] w", result: "0-1 (checkmate)"},
		{rule: "8 forfeit comes before stalemate", fen: "4k/5/1q3/5/K4[Q] w", result: "0-1 (forfeit)"},
		{rule: "9 stalemate", fen: "4k/3p1/1q1P1/5/K4[Q] w", result: "1/2-1/2 (stalemate)"},
		{rule: "9 repetition", play: "K@c1,P@b2 K@e5,P@e4 c1d1 e5d5 d1c1 d5e5 c1d1 e5d5 d1c1 d5e5", result: "1/2-1/2 (repetition)"},
		{rule: "9 a pawn's move does not reset the clock", fen: "4k/4p/5/1P3/2K2[Qq] w - - 99 70", play: "b2b3", result: "1/2-1/2 (fifty-move)"},
		{rule: "9 the clock counts before the set-up too", fen: "5/5/5/1P3/2K2[QRBNPPPkqrbnpppp] b - - 100 70", result: "1/2-1/2 (fifty-move)"},
		{rule: "9 a capture resets it", fen: "4k/4p/2p2/1P3/2K2[Qq] w - - 99 70", play: "b2c3", reaches: "4k/4p/2P2/5/2K2[Qq] b - - 0 70"},
		{rule: "9 no draw by material", fen: "4k/5/5/5/K4[Qq] w", result: "*"},
	})
}

func TestChessFree60RulesOfTheLongGame(t *testing.T) {
	runRuleCases(t, free60Long, []ruleCase{
		{rule: "Black sets up on rank 6", play: "K@a1,P@a2", allows: "K@f6,P@e5", refuses: because{"K@e5,P@e6": "rank 6"}},
		{
			rule: "ruling: both central rows are the middle", fen: "5k/P4p/6/1K4/6/6[Qq] w",
			only:    byPrefix{"a5a6,": "a5a6,Q@a2 a5a6,Q@b2 a5a6,Q@c2"},
			refuses: because{"a5a6,Q@a3": "on rank 3", "a5a6,Q@a4": "on rank 4"},
		},
	})
}
