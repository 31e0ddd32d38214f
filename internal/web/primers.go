package web

// presentation is how the page shows a game.
type presentation struct {
	palette string   // the name of the squares' colours in theme.css
	primer  []string // enough of the rules to begin playing, for someone who knows chess
}

// presentations has an entry for each built-in game, which the games derived from it share.
var presentations = map[string]presentation{
	"chess": {"wood", []string{
		"Checkmate the other king: attack it so that no move gets it out of the attack.",
		"Rooks move straight, bishops diagonally, queens both ways and kings one step. Knights jump in an L.",
		"Pawns step ahead, two squares at first if you like, and capture diagonally. They promote on the last rank.",
		"To castle, move the king two squares towards the rook.",
		"Stalemate, a position seen three times, fifty moves without a capture or pawn move, and too little material are draws.",
	}},
	"creation": {"violet", []string{
		"Your pieces wait in reserve, in line with their homes: the squares where they would start in chess.",
		"Each turn, move a piece as in chess or create one: on its home, or one move from there, within three steps and in your own half. " +
			"Creating can capture.",
		"Once you create your queen, your king is due next. It cannot enter on an attacked square, and if it has no square left you lose.",
		"Check begins when both kings are on the board. From then on, reserve pieces also check wherever they could capture.",
		"Checkmate wins.",
	}},
	"chessfree60":     {"moss", free60Primer("the middle row")},
	"chessfree60-6x6": {"moss", free60Primer("the two middle rows")},
	"heaven":          {"sky", heavenPrimer("a friendly piece")},
	"heaven-b":        {"sky", heavenPrimer("any piece, friend or enemy,")},
}

func free60Primer(middle string) []string {
	return []string{
		"Begin by putting your king on your back row, with a pawn beside it. Pieces move as in chess, without castling or double steps.",
		"Each piece’s arrow points to a back row. On getting there it has crossed, and turns round. Pawns walk the way they point.",
		"A crossing lets you summon the next piece of your lineup beside your king, but not onto " + middle + ". " +
			"The rook can earn only two summons in a row.",
		"When your lineup is empty, a crossing pawn becomes a rook, bishop or knight. Use all three before repeating one.",
		"Checkmate wins. A bare king also loses if its lineup is empty or it is walled in.",
	}
}

func heavenPrimer(lender string) []string {
	return []string{
		"Win by moving any piece onto the golden goalfield at the other side’s tip of the board.",
		"Pieces have no moves of their own. When " + lender + " aims at one, it may move as that piece does. The gold badges show what it has borrowed.",
		"A faded piece is stranded: nothing lends it a move, though it still lends its own.",
		"What you capture joins your hand. You may spend a turn dropping it on any empty square but a goalfield.",
		"There is no check or promotion, and kings can be captured. With no move, you pass. A position seen three times is a draw.",
	}
}
