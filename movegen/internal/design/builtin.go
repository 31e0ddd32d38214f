package design

import (
	"reflect"
	"slices"

	"conjure/board"
	"conjure/internal/base/spec"
)

// BuiltIn is the table of the built-in games. The first is the default.
var BuiltIn = []*Game{Chess, Creation, ChessFree60, ChessFree60Long, Heaven, HeavenB, HeavenMirrored}

// Board is the frame of a game's squares. It is the whole rectangle, but for Heaven's diamond in 7 by 9.
type Board struct{ Files, Ranks int }

// Geometry returns the game's board. The first call for a board builds its tables.
func (g *Game) Geometry() *board.Geometry {
	switch g.Board {
	case Board{5, 5}:
		return board.Square5()
	case Board{6, 6}:
		return board.Square6()
	case Board{7, 9}:
		return board.Diamond()
	default:
		return board.Orthodox()
	}
}

const (
	minorPieces board.KindSet = 1<<board.Knight | 1<<board.Bishop
	powerPieces               = minorPieces | 1<<board.Rook
	pawn        board.KindSet = 1 << board.Pawn
	queen       board.KindSet = 1 << board.Queen
)

// orthodoxDraws are threefold repetition and the fifty-move rule.
var orthodoxDraws = spec.Draws{Occurrences: 3, Clock: 100}

var orthodoxRules = Rules{
	Board:    Board{8, 8},
	Army:     Army{Pieces: orthodoxPieces, Size: 16},
	Kings:    Kings{Royal: true},
	Pawns:    Pawns{DoubleStep: true, EnPassant: true, ResetClock: true, Promotions: powerPieces | queen},
	Castling: Castling{Allowed: true, Moves: []CastlingMove{{4, 7, 6, 5}, {4, 0, 2, 3}, {60, 63, 62, 61}, {60, 56, 58, 59}}},
	Endings:  Endings{Stalemate: StalemateDraws, Material: true},
}

// Chess is orthodox chess.
var Chess = Row(&Game{}, spec.Names{
	UCI: "chess", Title: "Chess", XBoard: "normal", XBoardKnows: true, PGN: []string{"standard", "normal", "orthodox", "classical", "from position"},
}, func(g *Game) {
	g.Start, g.Draws = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", orthodoxDraws
	g.Rules = orthodoxRules
})

// Creation is Creation Chess.
var Creation = Row(Chess, spec.Names{UCI: "creation", Title: "Creation Chess", XBoard: "creation"}, func(g *Game) {
	g.Start = "8/8/8/8/8/8/8/8[rnbqkbnr/pppppppp/PPPPPPPP/RNBQKBNR] w KQkq - 0 1"
	g.Creating = Creating{
		Enabled: true, Steps: 3, SidewaysLimit: true, SecondRankKnights: true, HomeCaptures: true, ReserveChecks: true,
		KingFollows: board.Queen, KingAlwaysNeedsSquare: true,
	}
	for s, letter := range []byte("RNBQKBNRPPPPPPPP................................pppppppprnbqkbnr") {
		g.Creating.Homes[s] = board.PieceFromLetter(letter)
	}
})

// ChessFree60 is the game on the 5x5 board.
var ChessFree60 = Row(&Game{}, spec.Names{UCI: "chessfree60", Title: "ChessFree60", XBoard: "chessfree60"}, func(g *Game) {
	g.Family, g.Start, g.Draws = "ChessFree60", "5/5/5/5/5[KQRBNPPPPkqrbnpppp] w - - 0 1", orthodoxDraws
	g.Rules = Rules{
		Board: Board{5, 5},
		Army:  Army{Pieces: orthodoxPieces, Size: 9},
		Kings: Kings{Royal: true},
		Pawns: Pawns{Promotions: powerPieces, PromotionsRotate: true, HomewardPromotion: true},
		Summoning: Summoning{
			Enabled: true, MaxRookRun: 2, Homeward: true,
			Lineup: []board.KindSet{pawn, minorPieces, pawn, powerPieces, pawn, powerPieces, pawn, queen},
			Stock:  [8]int{board.Pawn: 4, board.Knight: 1, board.Bishop: 1, board.Rook: 1, board.Queen: 1},
		},
		Endings: Endings{Stalemate: StalemateDraws, BareKing: ForfeitsWalledIn},
	}
})

// ChessFree60Long is the game on the 6x6 board.
var ChessFree60Long = Row(ChessFree60, spec.Names{UCI: "chessfree60-6x6", Title: "ChessFree60 6×6", XBoard: "chessfree60x6"}, func(g *Game) {
	g.Board, g.Start = Board{6, 6}, "6/6/6/6/6/6[KQRBNPPPPkqrbnpppp] w - - 0 1"
})

// Heaven is variant A, in which only friends lend their moves.
var Heaven = Row(&Game{}, spec.Names{UCI: "heaven", Title: "Heaven", XBoard: "heaven"}, func(g *Game) {
	const d1, d9 board.Square = 3, 59
	g.Family, g.Start = "Heaven", "***k***/**ppp**/*1bnr1*/7/7/7/*1NRB1*/**PPP**/***K***[] w - - 0 1"
	g.Draws = spec.Draws{Occurrences: 3, Clock: spec.Never}
	g.Rules = Rules{
		Board:    Board{7, 9},
		Army:     Army{Pieces: without(orthodoxPieces, board.Queen), Size: 7},
		Lending:  Lending{Enabled: true},
		Dropping: Dropping{Enabled: true},
		Goals:    Goals{Fields: [2]board.Bitboard{d1.Bitboard(), d9.Bitboard()}, OwnMoves: true},
		Endings:  Endings{Stalemate: StalematePasses},
	}
})

// HeavenB is variant B, in which enemies lend their moves too.
var HeavenB = Row(Heaven, spec.Names{UCI: "heaven-b", Title: "Heaven B", XBoard: "heavenb"}, func(g *Game) {
	g.Lending.ByEnemies = true
})

// HeavenMirrored is Heaven from the fairest start that we have found.
var HeavenMirrored = Row(Heaven, spec.Names{UCI: "heaven-mirrored", Title: "Heaven, mirrored", XBoard: "heavenmirrored"}, func(g *Game) {
	g.Start = "***k***/**ppp**/*1nrb1*/7/7/7/*1NRB1*/**PPP**/***K***[] w - - 0 1"
	g.Origin = spec.Origin{Base: Heaven.Name(), Changes: []string{
		"Black’s pieces begin as the mirror image of White’s, which is fairer. This start is Conjure’s, and not the inventor’s.",
	}}
})

// Row returns a built-in game: a copy of base with other names, and with what change does to it.
// Where a room has no data of its own for the game, such as a network, it uses that of base.
func Row(base *Game, names spec.Names, change func(*Game)) *Game {
	g := *base
	g.Names, g.Lineage = names, slices.Concat([]string{names.UCI}, base.Lineage)
	change(&g)
	g.deriveFacts()
	return &g
}

// deriveFacts fills in what the sheet says of the rules.
func (g *Game) deriveFacts() {
	g.WinsAtOnceIsExact = g.ForeseesEveryWin()
	ending := g.Rules
	ending.Creating, ending.Castling, ending.Army.Size = Creating{}, orthodoxRules.Castling, orthodoxRules.Army.Size
	g.EndsAsChess = reflect.DeepEqual(ending, orthodoxRules) && g.Draws.Clock == orthodoxDraws.Clock
}

// ForeseesGoals reports whether a status tells of the moves that would reach a goal. That is simple
// only where no such move can be illegal, and no piece turns round.
func (r *Rules) ForeseesGoals() bool {
	return r.HasGoals() && r.Lending.Enabled && !r.Kings.Royal && !r.Summoning.Enabled
}

// ForeseesEveryWin reports whether a status tells of every move that wins. None tells of a move that stalemates.
func (r *Rules) ForeseesEveryWin() bool {
	return r.ForeseesGoals() && r.Endings.Stalemate != StalemateLoses
}
