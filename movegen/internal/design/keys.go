package design

import (
	"slices"

	"conjure/board"
)

// ruling is a point that a game's rules leave open, with the key that settles it in a variants file.
type ruling struct {
	key string
	// arises reports whether a game has the point. No key changes the answer.
	arises func(*Rules) bool
	// readings are the ways to settle it. get and set take their places in that list.
	readings []reading
	get      func(*Rules) int
	set      func(*Rules, int)
}

// reading is a value of a key. The sentence is for a player, and is empty for the reading of every built-in game.
type reading struct{ value, sentence string }

// choice returns the ruling for a field, whose nth value is what the nth reading means.
func choice[T comparable](key string, arises func(*Rules) bool, field func(*Rules) *T, values []T, readings ...reading) ruling {
	return ruling{key, arises, readings, func(r *Rules) int { return slices.Index(values, *field(r)) }, func(r *Rules, n int) { *field(r) = values[n] }}
}

// on and off return the rulings for a field that the built-in games have on, and have off. The sentence is for the other value.
func on(key string, arises func(*Rules) bool, field func(*Rules) *bool, sentence string) ruling {
	return choice(key, arises, field, []bool{true, false}, reading{"true", ""}, reading{"false", sentence})
}

func off(key string, arises func(*Rules) bool, field func(*Rules) *bool, sentence string) ruling {
	return choice(key, arises, field, []bool{false, true}, reading{"false", ""}, reading{"true", sentence})
}

func royal(r *Rules) bool     { return r.Kings.Royal }
func commoners(r *Rules) bool { return !r.Kings.Royal }
func castles(r *Rules) bool   { return r.Castling.Moves != nil }
func creates(r *Rules) bool   { return r.Creating.Enabled }
func summons(r *Rules) bool   { return r.Summoning.Enabled }
func lends(r *Rules) bool     { return r.Lending.Enabled }
func dropsNearGoals(r *Rules) bool {
	return r.Dropping.Enabled && r.HasGoals()
}

func stalemate(r *Rules) *Stalemate { return &r.Endings.Stalemate }
func doubleStep(r *Rules) *bool     { return &r.Pawns.DoubleStep }

// rulings is in the order in which a definition lists them. docs/inventing.md has the same table.
var rulings = []ruling{
	choice("stalemate", royal, stalemate, []Stalemate{StalemateDraws, StalemateLoses},
		reading{"draw", ""}, reading{"loss", "A player who is stalemated loses."}),

	on("castling", castles, func(r *Rules) *bool { return &r.Castling.Allowed }, "There is no castling."),
	on("doubleStep", (*Rules).HasOrthodoxPawns, doubleStep, "A pawn never goes two squares ahead."),
	on("enPassant", (*Rules).HasOrthodoxPawns, func(r *Rules) *bool { return &r.Pawns.EnPassant }, "There is no capture en passant."),

	off("enPassantOnCreation", creates, func(r *Rules) *bool { return &r.Creating.EnPassant },
		"A pawn that is created two squares ahead can be taken en passant."),
	on("secondRankKnights", creates, func(r *Rules) *bool { return &r.Creating.SecondRankKnights }, "A knight cannot be created on the second rank."),
	on("homeCaptures", creates, func(r *Rules) *bool { return &r.Creating.HomeCaptures }, "A reserve piece cannot capture, or give check, on its own home."),
	off("homeBlocks", creates, func(r *Rules) *bool { return &r.Creating.HomeBlocks },
		"While a piece stands on a home, its reserve piece cannot be created anywhere else."),
	on("sidewaysLimit", creates, func(r *Rules) *bool { return &r.Creating.SidewaysLimit }, "A rook or queen may be created any distance along its back rank."),
	choice("noKingSquare", creates, func(r *Rules) *bool { return &r.Creating.KingAlwaysNeedsSquare }, []bool{true, false},
		reading{"always", ""}, reading{"afterQueen", "Having no square for your king loses only once your queen has left the reserve."}),
	choice("loneKingAttacks", creates, func(r *Rules) *bool { return &r.Kings.LoneKingImmune }, []bool{false, true},
		reading{"ignored", ""}, reading{"forbidden", "While only one king is on the board, neither player may make a move that leaves it attacked."}),
	on("reserveChecks", creates, func(r *Rules) *bool { return &r.Creating.ReserveChecks }, "A piece in reserve gives no check, and pins nothing."),

	{"pawns", summons, []reading{{"4", ""}, {"5", "The set-up pawn is an extra one, so your first summon is a pawn."}}, extraPawns, setExtraPawns},
	off("doubleStep", summons, doubleStep, "A pawn with just one row behind it may go two squares ahead. There is no en passant."),
	on("homewardSummons", summons, func(r *Rules) *bool { return &r.Summoning.Homeward }, "Only a crossing to the opponent’s back row earns a summon."),
	on("homewardPromotion", summons, func(r *Rules) *bool { return &r.Pawns.HomewardPromotion }, "A pawn promotes only on the opponent’s back row."),
	off("mustSummon", summons, func(r *Rules) *bool { return &r.Summoning.Compulsory },
		"A summon that you have earned must be made, if there is a square for it."),
	off("summonsParry", summons, func(r *Rules) *bool { return &r.Summoning.Parries }, "A summoned piece may block a check that the move itself leaves open."),
	off("middleSummons", summons, func(r *Rules) *bool { return &r.Summoning.InMiddle },
		"Pieces may be summoned in the middle too. On a row as far from both ends, they face forward."),
	choice("bareKing", summons, func(r *Rules) *BareKing { return &r.Endings.BareKing },
		[]BareKing{ForfeitsWalledIn, ForfeitsWithEmptyLineup, ForfeitsAlways, ForfeitsNever},
		reading{"walledIn", ""}, reading{"emptyLineup", "A bare king forfeits only if its lineup is empty, and not for being walled in."},
		reading{"always", "A bare king forfeits at once."}, reading{"never", "A bare king never forfeits."}),

	choice("stuck", commoners, stalemate, []Stalemate{StalematePasses, StalemateLoses, StalemateDraws},
		reading{"pass", ""}, reading{"loss", "A player with no move loses, instead of passing."}, reading{"draw", "If a player has no move, the game is drawn."}),
	choice("pawnDirection", lends, func(r *Rules) *bool { return &r.Lending.LendersDirection }, []bool{false, true},
		reading{"mover", ""}, reading{"lender", "A move that is borrowed from an enemy pawn goes in that pawn’s direction."}),
	off("ownGoalDrops", dropsNearGoals, func(r *Rules) *bool { return &r.Goals.OwnDrops }, "You may drop a piece on your own goalfield."),
	on("ownGoalMoves", (*Rules).HasGoals, func(r *Rules) *bool { return &r.Goals.OwnMoves }, "You may not move a piece onto your own goalfield."),
	choice("kingCapture", commoners, func(r *Rules) *KingCapture { return &r.Kings.Capture }, []KingCapture{KingJoinsHand, KingLeaves, KingCaptureWins},
		reading{"hand", ""}, reading{"gone", "A captured king leaves the game, and joins no hand."}, reading{"win", "You also win by capturing the king."}),
}

// extraPawns returns how many pawns a lineup has beyond the inventors' four.
func extraPawns(r *Rules) int { return r.Summoning.Stock[board.Pawn] - 4 }

// setExtraPawns puts that many pawns at the head of the inventors' lineup.
func setExtraPawns(r *Rules, n int) {
	old := extraPawns(r)
	r.Summoning.Lineup = slices.Concat(slices.Repeat([]board.KindSet{pawn}, n), r.Summoning.Lineup[old:])
	r.Summoning.Stock[board.Pawn] += n - old
	r.Army.Size += n - old
}
