package conformance

import (
	"strings"
	"testing"
)

// diamond returns the FEN of a Heaven position with pieces such as "Ra4 nd5".
func diamond(pieces, hands string) string {
	p := readSlow(heaven, "***1***/**3**/*5*/7/7/7/*5*/**3**/***1***["+hands+"] w - - 0 1").(slowHeaven)
	for piece := range strings.FieldsSeq(pieces) {
		p.grid.put(spot{int(piece[1] - 'a'), int(piece[2] - '1')}, glyph(piece[0]))
	}
	return p.fen()
}

func TestHeavenRules(t *testing.T) {
	// Each side takes a pawn, steps back and drops it where the other lost one.
	const exchange = "b4b5 f6f5 b5b4 f5f6 P@f5 P@b5 "
	runRuleCases(t, heaven, []ruleCase{
		{rule: "ruling: the start position as published", reaches: diamond("Kd1 Pc2 Pd2 Pe2 Nc3 Rd3 Be3 kd9 pc8 pd8 pe8 bc7 nd7 re7", "")},
		{rule: "1 no piece moves by its own power", fen: diamond("Na4", "P"), refuses: because{"a4b6": "no piece covers the knight on a4, so it cannot move"}},
		{rule: "1 a slider covers only the first piece", fen: diamond("Ra5 Pc5 Ne5", ""), only: byPrefix{"e5": ""}, allows: "c5c8"},
		{rule: "1 a pawn covers its forward diagonals", fen: diamond("Pd4 Nc5 Pd5", ""), only: byPrefix{"": "c5c6"}},
		{rule: "2 a piece moves as what covers it", fen: diamond("Ra4 Nb4 pb6 pd4", ""), only: byPrefix{"b4": "b4b3 b4b5 b4b6 b4c4 b4d4"}, refuses: because{
			"b4c6": "the knight on b4 moves only as what covers it, a rook; no such move leads to c6",
			"b4b7": "the way from b4 to b7 is blocked by the pawn on b6",
			"b4a4": "White's own rook stands on a4",
		}},
		{rule: "2 enemies lend nothing", fen: diamond("ra4 Nb4", "P"), refuses: because{"b4b5": "no friendly piece covers the knight on b4"}},
		{rule: "2 a borrowed move is not passed on", fen: diamond("Ra4 Pb4 Kb6", ""), only: byPrefix{"b6": ""}},
		{rule: "2 a lender need not be able to move", fen: diamond("Ka4 Pa5", ""), only: byPrefix{"": "a5a6 a5b4 a5b5 a5b6"}},
		{rule: "2 two lenders make one move", fen: diamond("Kd4 Ra5 Nd5", ""), only: byPrefix{"d5d6": "d5d6"}},
		{rule: "3 the borrowed pawn move", fen: diamond("Pc4 Rd5 nd6 ne6", ""), only: byPrefix{"d5": "d5e6"}, refuses: because{
			"d5d6": "a pawn cannot capture straight ahead", "d5c6": "a pawn goes diagonally only to capture",
		}},
		{rule: "3 no double step", fen: diamond("Pc2 Pd3", ""), only: byPrefix{"": "d3d4"}},
		{rule: "3 no promotion", fen: diamond("Pd6 Pc7", ""), only: byPrefix{"": "c7c8"}, refuses: because{"c7c8r": "there is no promotion in Heaven"}},
		{
			rule: "4 and 5 a captured king goes to the hand", fen: diamond("Ra4 Nb4 kb6", ""),
			play: "b4b6", reaches: strings.Replace(diamond("Ra4 Nb6", "K"), " w ", " b ", 1), result: "*",
		},
		{rule: "5 drops", fen: diamond("Pc4 pd5", "Pn"), allows: "P@c5 P@d8 P@d2", refuses: because{
			"N@a4":      "White has no knight in hand",
			"Q@a4":      "there is no queen in Heaven",
			"P@d5":      "a black pawn stands on d5",
			"P@a4a":     "only in Creation Chess",
			"P@a4,P@a5": "there are no summons in heaven",
		}},
		{rule: "ruling: neither goalfield takes a drop", fen: diamond("", "R"), refuses: because{"R@d1": "d1 is a goalfield", "R@d9": "d9 is a goalfield"}},
		{rule: "ruling: a piece may move onto its own goalfield", fen: diamond("Ra4 Nd4", ""), play: "d4d1", result: "*"},
		{
			rule: "6 reaching the goal wins", fen: diamond("Ra4 Nd4", "p"), play: "d4d9", result: "1-0 (goal)",
			only: byPrefix{"": ""}, refuses: because{"P@a5": "the game is over: White has reached the goalfield d9"},
		},
		{rule: "6 with a capture too", fen: diamond("Ra4 Nd4 kd9", ""), play: "d4d9", result: "1-0 (goal)"},
		{rule: "7 a side without a move passes", fen: diamond("Na4", ""), only: byPrefix{"": "0000"}, result: "*"},
		{rule: "7 but not with a drop left", fen: diamond("Na4", "P"), refuses: because{"0000": "only when it has no other move"}},
		{rule: "8 passes repeat", fen: diamond("Na4", ""), play: "0000 0000 0000 0000", result: "1/2-1/2 (repetition)"},
		{
			rule: "8 a repetition may span captures and drops", fen: diamond("Ka4 Nb4 pb5 kg6 nf6 Pf5", ""),
			play: exchange + exchange, result: "1/2-1/2 (repetition)",
		},
		{rule: "8 no fifty-move rule", fen: strings.Replace(heavenStart, " 0 1", " 150 90", 1), result: "*"},
	})
}

func TestHeavenBRules(t *testing.T) {
	runRuleCases(t, heavenB, []ruleCase{
		{rule: "2 enemies lend too", fen: diamond("ra4 Nb4", ""), allows: "b4b7 b4a4"},
		{rule: "ruling: ahead is the mover's direction", fen: diamond("pc6 Nd5 ne6 ne4", ""), only: byPrefix{"": "d5c6 d5d6 d5e6"}},
	})
}
