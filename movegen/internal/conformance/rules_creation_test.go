package conformance

import "testing"

func TestCreationRulesOfCreating(t *testing.T) {
	runRuleCases(t, creation, []ruleCase{
		{
			rule: "1 on the home or one move from it",
			only: byPrefix{"P@e": "P@e2 P@e3 P@e4", "K@": "K@d1 K@d2 K@e1 K@e2 K@f1 K@f2"},
			refuses: because{
				"N@e4":  "e4 is out of reach for the reserve knight of b1 and the reserve knight of g1",
				"P@e1":  "out of reach for every reserve pawn",
				"P@e3d": "a pawn goes diagonally only to capture",
				"N@f3a": "no knight has its home on the a-file",
				"e2e4":  "the pawn of e2 is still in reserve and must be created, as in P@e2",
			},
		},
		{rule: "1 pieces block a slider", play: "P@d2 P@a7", refuses: because{"B@f4": "the way from c1 to f4 is blocked by the pawn on d2"}},
		{rule: "1 pieces block a pawn", play: "N@f3 P@a7", allows: "P@f2", refuses: because{"P@f4": "blocked by the knight on f3"}},
		{
			rule: "1 a pawn captures only diagonally", fen: "4k3/8/8/8/8/4n3/8/4K3[8/8/3PP3/8] w",
			only: byPrefix{"P@e": "P@e2 P@e3d"}, refuses: because{"P@e3e": "a pawn cannot capture straight ahead"},
		},
		{rule: "1 each piece is created once", play: "N@c3 P@a7", refuses: because{"N@a3": "the knight of b1 has already left the reserve"}},
		{rule: "1 an empty reserve", play: "N@c3 P@a7 N@f3 P@b7", refuses: because{"N@a3": "White has no knight left in reserve"}},
		{rule: "2 not onto a friend", play: "P@f3 P@a7", refuses: because{"N@f3": "White's own pawn stands on f3"}},
		{
			rule: "2 an enemy is captured for good", fen: "4k3/8/8/8/8/5r2/8/4K3[8/8/8/6N1] w - - 9 9",
			play: "N@f3", reaches: "4k3/8/8/8/8/5N2/8/4K3[8/8/8/8] b - - 0 9",
		},
		{rule: "2 a king is never captured", fen: "8/8/8/8/8/5k2/8/8[8/8/8/3QK1N1] w", refuses: because{"N@f3": "a king is never captured"}},
		{rule: "3 White's half", refuses: because{"B@g5": "White creates pieces only in its own half, on ranks 1 to 4"}},
		{rule: "3 Black's half", play: "P@a2", allows: "B@f5", refuses: because{"B@g4": "on ranks 5 to 8"}},
		{
			rule: "3 three steps, sideways too", allows: "Q@g1 Q@a1",
			only:    byPrefix{"R@": "R@a1 R@a2 R@a3 R@a4 R@b1 R@c1 R@d1 R@e1 R@f1 R@g1 R@h1 R@h2 R@h3 R@h4"},
			refuses: because{"Q@h1": "at most 3 steps from its home, and h1 is 4 from d1"},
		},
		{
			rule: "4 the first king avoids attacks too", play: "P@a2 R@e8",
			only: byPrefix{"K@": "K@d1 K@d2 K@f1 K@f2"}, refuses: because{"K@e1": "e1 is attacked by the rook on e8"},
		},
		{rule: "4 judged after the capture", fen: "4k3/8/8/8/8/8/4q3/8[8/8/8/3QK3] w", only: byPrefix{"K@": "K@e2"}},
		{
			rule: "5 the king follows the queen", play: "Q@d1 P@e5", only: byPrefix{"": "K@d2 K@e1 K@e2 K@f1 K@f2"},
			refuses: because{"d1d2": "the king must be created now", "0000": "the king must be created now"},
		},
		{
			rule: "5 even if the queen is captured",
			play: "P@a2 R@d8 Q@d4 d8d4", refuses: because{"P@e4": "the queen has left the reserve, so the king must be created now"},
		},
		{rule: "ruling: a knight on the second rank", only: byPrefix{"N@": "N@a3 N@b1 N@c3 N@d2 N@e2 N@f3 N@g1 N@h3"}},
		{rule: "ruling: a capture on the home", fen: "4k3/8/8/8/8/8/b7/1r5K[8/8/P7/1N6] w", allows: "N@b1"},
		{rule: "ruling: a pawn's capture on its home", fen: "4k3/8/8/8/8/8/b7/7K[8/8/P7/8] w", only: byPrefix{"P@": "P@a2 P@a3 P@a4"}},
		{rule: "ruling: a piece on the home hinders nothing", play: "N@e2 P@a7", only: byPrefix{"P@e": "P@e3 P@e4"}},
		{rule: "ruling: a creation is never castling", play: "R@h1 P@a7", refuses: because{"K@g1": "out of reach for the reserve king of e1"}},
		{
			rule: "ruling: no en passant after a creation", fen: "4k3/8/8/8/3p4/8/8/4K3[8/8/4P3/8] w", play: "P@e4",
			refuses: because{"d4e3": "the pawn on e4 has not just made a double step on the board"},
		},
		{rule: "the reserve in a FEN", play: "R@e1 K@d7", reaches: "8/3k4/8/8/8/8/8/4R3[rnbq1bnr/pppppppp/PPPPPPPP/RNBQKBN1] w Q - 0 2"},
	})
}

func TestCreationRulesOfKings(t *testing.T) {
	const shuffle = "f3g1 f6g8 g1f3 g8f6 "
	runRuleCases(t, creation, []ruleCase{
		{rule: "6 a lone king ignores attacks", play: "K@e1 R@e8", allows: "P@a2 e1e2", result: "*"},
		{rule: "6 and cannot be captured", play: "K@e1 R@e8 P@a2", refuses: because{"e8e1": "a king is never captured"}},
		{rule: "6 and castles through attacks", fen: "4rrr1/8/8/8/8/8/8/4K2R[3qk3/8/8/8] w K", allows: "e1g1"},
		{rule: "6 but attacks squares", fen: "8/8/4K3/8/8/8/8/8[3qk3/8/8/8] b", only: byPrefix{"K@": "K@d8 K@e8 K@f8"}},
		{
			rule: "7 no square for the king", fen: "4k3/8/8/8/8/8/r7/r7[8/8/PPPPPPPP/3QK3] w", result: "0-1 (no-king-square)",
			only: byPrefix{"": ""}, refuses: because{"P@a2": "White has lost, with no square left to create its king on"},
		},
		{rule: "7 judged at the start of the side's own turn", fen: "4k3/8/8/8/8/8/r7/r7[8/8/8/3QK3] b", result: "*"},
		{
			rule: "ruling: a side's own pieces may fill the squares",
			play: "P@d2 P@a7 P@e2 P@b7 P@f2 P@c7 R@e1 P@d7 R@d1 P@e7 B@f1 P@f7", result: "0-1 (no-king-square)",
		},
		{
			rule: "8 a creation captures the checker", fen: "4k3/8/8/8/8/5n2/8/4K3[8/8/P5P1/6N1] w",
			only: byPrefix{"P@": "P@f3g", "N@": "N@f3"},
		},
		{
			rule: "8 a creation blocks", fen: "k3r3/8/8/8/8/8/8/4K3[8/8/P3P3/6N1] w",
			only: byPrefix{"P@": "P@e2 P@e3 P@e4", "N@": "N@e2"},
		},
		{rule: "8 the second king brings check", play: "K@e1 R@e8 P@a2 K@d7", refuses: because{"P@b2": "the king is in check from the rook on e8"}},
		{rule: "8 or mate", fen: "8/8/8/8/8/8/r7/r3K3[4k3/8/8/8] b", play: "K@e8", result: "0-1 (checkmate)"},
		{
			rule: "9 a reserve piece checks", fen: "8/8/2K5/8/8/8/P7/k7[1n6/8/8/8] w",
			refuses: because{"a2a3": "in check from the reserve knight of b8", "c6d7": "on d7 the king would be in check from the reserve knight of b8"},
		},
		{
			rule: "9 a reserve pawn guards its home and diagonals, not its pushes", fen: "8/8/4K3/8/8/8/8/k7[8/4p3/8/8] w",
			only: byPrefix{"e6": "e6d5 e6d7 e6e5 e6f5 e6f7"},
		},
		{
			rule: "9 a reserve piece pins", fen: "8/R7/8/K7/8/8/8/7k[r7/8/8/8] w", only: byPrefix{"a7": "a7a6"},
			refuses: because{"a7a8": "the rook on a7 is pinned to its king by the reserve rook of a8"},
		},
		{rule: "9 a second pinner on the home cannot be captured", fen: "r7/R7/8/K7/8/8/8/7k[r7/8/8/8] w", only: byPrefix{"a7": "a7a6"}},
		{rule: "9 nor can one behind the home", fen: "1r3RK1/8/8/8/8/8/8/k7[3q4/8/8/8] w", only: byPrefix{"f8": "f8e8"}},
		{rule: "9 only in its own half", fen: "8/8/8/8/K7/8/8/7k[r7/8/8/8] w", only: byPrefix{"a4": "a4a3 a4b3 a4b4 a4b5"}},
		{
			rule: "9 capturing on the home does not end its check", fen: "r6R/8/K7/8/8/8/8/6k1[r7/8/8/8] w",
			refuses: because{"h8a8": "in check from the rook on a8 and the reserve rook of a8"},
		},
		{rule: "10 no repetition before both kings", play: "N@f3 N@f6 " + shuffle + shuffle + shuffle, result: "*"},
		{rule: "10 repetition after", play: "N@f3 N@f6 K@e1 K@e8 " + shuffle + shuffle, result: "1/2-1/2 (repetition)"},
		{rule: "10 no fifty-move rule before both kings", fen: "8/8/8/8/8/8/8/4K3[3qk3/8/8/8] w - - 120 90", result: "*"},
		{rule: "10 fifty moves after", fen: "4k3/8/8/8/8/8/8/4K3[3q4/8/8/8] w - - 100 90", result: "1/2-1/2 (fifty-move)"},
		{rule: "10 a side without a move passes", fen: stuckLoneKing, only: byPrefix{"": "0000"}, result: "*"},
		{rule: "10 a pass counts on the clock", fen: stuckLoneKing, play: "0000", reaches: "4n1NK/4PpPP/5P1P/8/8/8/8/8[4k3/8/8/8] b - - 1 1"},
		{rule: "10 no pass by choice", refuses: because{"0000": "only when it has no other move, and White has one"}},
		{rule: "10 no pass with both kings", play: "K@e1 K@e8", refuses: because{"0000": "no passing once both kings are on the board"}},
		{rule: "10 stalemate", fen: "7k/5Q2/8/8/8/8/8/K7 b", result: "1/2-1/2 (stalemate)"},
		{rule: "10 a reserve piece is material", fen: "4k3/8/8/8/8/8/8/4K3[8/8/8/1N6] w", result: "*"},
		{rule: "10 lack of material", fen: "4k3/8/8/8/8/8/8/4K3[8/8/8/1N6] w", play: "N@b1", result: "1/2-1/2 (material)"},
		{
			rule: "11 the double step and en passant", fen: "4k3/8/8/8/3p4/8/8/4K3[8/8/4P3/8] w", play: "P@e2 e8e7 e2e4 d4e3",
			reaches: "8/4k3/8/8/8/4p3/8/4K3[8/8/8/8] w - - 0 3",
		},
		{
			rule: "11 no en passant when the king is due", fen: "8/8/8/8/3p4/8/4P3/4K3[4k3/8/8/8] w", play: "e2e4",
			reaches: "8/8/8/8/3pP3/8/8/4K3[4k3/8/8/8] b - - 0 1",
		},
		{rule: "11 a promoted queen calls no king", fen: "8/P7/7k/8/8/8/8/8[8/8/4P3/3QK3] w", play: "a7a8q h6h5", allows: "P@e4 a8a1"},
		{rule: "12 king and rook created at home", play: "K@e1 K@e8 R@h1 P@a7", allows: "e1g1", refuses: because{"e1c1": "the rook of a1 is still in reserve"}},
		{rule: "12 a rook that walked home", play: "K@e1 K@e8 R@h2 P@a7 h2h1 P@b7", refuses: because{"e1g1": "White has lost this castling right"}},
		{rule: "12 a king that walked home", play: "K@e2 K@e8 R@h1 P@a7 e2e1 P@b7", refuses: because{"e1g1": "White has lost this castling right"}},
		{rule: "12 a stranger passing over a home changes nothing", play: "B@g2 K@e8 g2h1 P@a7 h1g2 P@h7 R@h1 P@c7 K@e1 P@d7", allows: "e1g1"},
	})
}
