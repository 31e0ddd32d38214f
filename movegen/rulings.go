package movegen

// amendment is a set of ways in which a game departs from the published rules.
type amendment uint32

const (
	stalemateLoses amendment = 1 << iota

	noCastling
	noDoubleStep
	noEnPassant
	enPassantOnCreation
	noKnightsOnSecondRank
	noHomeCaptures
	homeBlocks
	farSideways
	kingSquareOnlyWhenDue
	loneKingImmune
	noReserveChecks

	fifthPawn
	doubleStep
	noHomewardSummons
	noHomewardPromotion
	mustSummon
	summonsParry
	middleSummons
	walledKingPlaysOn
	bareKingPlaysOn
	bareKingForfeits

	stalemateDraws
	lendersDirection
	ownGoalDrops
	noOwnGoalMoves
	capturedKingLeaves
	kingCaptureWins
)

// ruling is a point that a game's rules leave open.
type ruling struct {
	key string
	// trait is what a game must have for the point to arise.
	trait     Trait
	published string
	others    []reading
}

// reading is another way to settle a ruling.
type reading struct {
	value     string
	amendment amendment
	sentence  string // for a player
}

// rulings is in the order in which a definition lists them. docs/inventing.md has the same table.
var rulings = []ruling{
	{"stalemate", royalKings, "draw", []reading{{"loss", stalemateLoses, "A player who is stalemated loses."}}},

	{"castling", castling, "true", []reading{{"false", noCastling, "There is no castling."}}},
	{"doubleStep", castling, "true", []reading{{"false", noDoubleStep, "A pawn never goes two squares ahead."}}},
	{"enPassant", castling, "true", []reading{{"false", noEnPassant, "There is no capture en passant."}}},
	{"enPassantOnCreation", Reserves, "false", []reading{{"true", enPassantOnCreation, "A pawn that is created two squares ahead can be taken en passant."}}},
	{"secondRankKnights", Reserves, "true", []reading{{"false", noKnightsOnSecondRank, "A knight cannot be created on the second rank."}}},
	{"homeCaptures", Reserves, "true", []reading{{"false", noHomeCaptures, "A reserve piece cannot capture, or give check, on its own home."}}},
	{"homeBlocks", Reserves, "false", []reading{{"true", homeBlocks, "While a piece stands on a home, its reserve piece cannot be created anywhere else."}}},
	{"sidewaysLimit", Reserves, "true", []reading{{"false", farSideways, "A rook or queen may be created any distance along its back rank."}}},
	{"noKingSquare", Reserves, "always", []reading{
		{"afterQueen", kingSquareOnlyWhenDue, "Having no square for your king loses only once your queen has left the reserve."},
	}},
	{"loneKingAttacks", Reserves, "ignored", []reading{
		{"forbidden", loneKingImmune, "While only one king is on the board, neither player may make a move that leaves it attacked."},
	}},
	{"reserveChecks", Reserves, "true", []reading{{"false", noReserveChecks, "A piece in reserve gives no check, and pins nothing."}}},

	{"pawns", Lineups, "4", []reading{{"5", fifthPawn, "The set-up pawn is an extra one, so your first summon is a pawn."}}},
	{"doubleStep", Lineups, "false", []reading{{"true", doubleStep, "A pawn with just one row behind it may go two squares ahead. There is no en passant."}}},
	{"homewardSummons", Lineups, "true", []reading{{"false", noHomewardSummons, "Only a crossing to the opponent’s back row earns a summon."}}},
	{"homewardPromotion", Lineups, "true", []reading{{"false", noHomewardPromotion, "A pawn promotes only on the opponent’s back row."}}},
	{"mustSummon", Lineups, "false", []reading{{"true", mustSummon, "A summon that you have earned must be made, if there is a square for it."}}},
	{"summonsParry", Lineups, "false", []reading{{"true", summonsParry, "A summoned piece may block a check that the move itself leaves open."}}},
	{"middleSummons", Lineups, "false", []reading{
		{"true", middleSummons, "Pieces may be summoned in the middle too. On a row as far from both ends, they face forward."},
	}},
	{"bareKing", Lineups, "walledIn", []reading{
		{"emptyLineup", walledKingPlaysOn, "A bare king forfeits only if its lineup is empty, and not for being walled in."},
		{"always", bareKingForfeits, "A bare king forfeits at once."},
		{"never", bareKingPlaysOn, "A bare king never forfeits."},
	}},

	{"stuck", Lending, "pass", []reading{
		{"loss", stalemateLoses, "A player with no move loses, instead of passing."},
		{"draw", stalemateDraws, "If a player has no move, the game is drawn."},
	}},
	{"pawnDirection", Lending, "mover", []reading{{"lender", lendersDirection, "A move that is borrowed from an enemy pawn goes in that pawn’s direction."}}},
	{"ownGoalDrops", Lending, "false", []reading{{"true", ownGoalDrops, "You may drop a piece on your own goalfield."}}},
	{"ownGoalMoves", Lending, "true", []reading{{"false", noOwnGoalMoves, "You may not move a piece onto your own goalfield."}}},
	{"kingCapture", Lending, "hand", []reading{
		{"gone", capturedKingLeaves, "A captured king leaves the game, and joins no hand."},
		{"win", kingCaptureWins, "You also win by capturing the king."},
	}},
}

// either returns the first text if the game has an amendment, and otherwise the second.
func (d *description) either(a amendment, amended, published string) string {
	if d.amends(a) {
		return amended
	}
	return published
}
