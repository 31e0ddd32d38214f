// Package xboard translates between Conjure's games and what the XBoard GUI can
// show: a rectangle of squares on which one piece moves at a time.
//
// Three devices bridge the gap. Pieces that have yet to enter the game stand on
// extra files beside the board, and enter by an ordinary move. A piece that has
// turned round is another piece, which it "promotes" to. And a turn that may
// summon takes three plies: the move, a pass by the other side, and then the
// summon or a pass that declines it.
//
// A [Table] follows a game ply by ply. Nothing outside this package needs to
// know the devices.
package xboard

import (
	"fmt"
	"strings"

	"conjure/board"
	"conjure/internal/base/spec"
	"conjure/movegen"
	"conjure/movegen/offboard"
)

// Variant is a game as XBoard knows it.
type Variant struct {
	name  string
	rules movegen.Rules
	tray  offboard.Tray
	// slots gives a letter to each of XBoard's pieces in XBoard's order, which
	// begins pawn, knight, bishop, rook, queen and always ends with the king.
	// A dot leaves a piece out. A game that XBoard knows needs none.
	slots string
	// wing holds White's pieces at the start on the extra files beside the board, one string a rank from rank 1 upwards.
	// Black's mirror them.
	wing []string
}

// XBoard adds castlings, en-passant captures and promotions of its own to the
// moves of its king and pawn, so the games without them use stand-ins.
// Package xboardgui gives those their pictures.
const (
	orthodoxSlots = "PNBRQK"
	handSlots     = ".NBR.P....K."
	// XBoard saves the suffix that turns a piece only if it thinks that the move is illegal. So these slots are pieces for
	// which it knows no move at all.
	lineupSlots = "....Q..............................PNBRKUHETM."
)

// reserveWing is the wing of a game with reserves. The king stands on the last file, from which XBoard never castles. The
// pawns stand in their own half, where XBoard never captures en passant.
var reserveWing = []string{"RNBQ", "RNBK", "PPPP", "PPPP"}

// lineupPieces is the first row of a lineup's wing. The second has the pawns.
const lineupPieces = "KBNRQ"

// Names returns XBoard's names of the variants, orthodox chess first.
func Names() (names []string) {
	for _, rules := range movegen.Variants() {
		names = append(names, spec.Of(rules).Names.XBoard)
	}
	return names
}

// Lookup returns the variant with XBoard's or Conjure's name, in any case.
func Lookup(name string) (*Variant, error) {
	for _, rules := range movegen.Variants() {
		if names := spec.Of(rules).Names; strings.EqualFold(name, names.XBoard) || strings.EqualFold(name, names.UCI) {
			return For(rules), nil
		}
	}
	return nil, fmt.Errorf("the variants are %s", strings.Join(Names(), ", "))
}

// For returns the variant that is played by some rules. How it is shown follows
// from where the game keeps the pieces that are off the board.
func For(rules movegen.Rules) *Variant {
	names := spec.Of(rules).Names
	v := &Variant{name: names.XBoard, rules: rules, tray: offboard.Of(rules)}
	switch {
	case names.XBoardKnows:
	case v.tray.Name() == offboard.Reserve:
		v.slots, v.wing = orthodoxSlots, reserveWing
	case v.tray.Name() == offboard.Lineup:
		pawns := v.tray.Lineups()[0][board.Pawn]
		v.slots, v.wing = lineupSlots, []string{lineupPieces, (strings.Repeat("P", pawns) + "*")[:len(lineupPieces)]}
	case v.tray.Name() == offboard.Hand:
		v.slots = handSlots
	default:
		v.slots = orthodoxSlots
	}
	return v
}

// Setup returns the argument of the setup command that defines the variant, or
// nothing if XBoard knows it. The parent variant is Mighty Lion because there
// XBoard lets a person pass, and relays a pass as a move.
func (v *Variant) Setup() string {
	if v.slots == "" {
		return ""
	}
	start := v.show(movegen.NewGame(v.rules).Position())
	return fmt.Sprintf("(%s%s) %dx%d+%d_lion %s w - - 0 1",
		v.slots, strings.ToLower(v.slots), v.files(), v.ranks(), len(v.holdings()), start.placement())
}

func (v *Variant) geometry() *board.Geometry { return v.rules.Geometry() }

func (v *Variant) ranks() int { return v.geometry().Ranks() }

// files returns the width of the board with its wing.
func (v *Variant) files() int {
	if v.wing == nil {
		return v.geometry().Files()
	}
	return v.wingFile() + len(v.wing[0])
}

// wingFile returns the wing's first file. One dark file separates it from the board.
func (v *Variant) wingFile() int { return v.geometry().Files() + 1 }

// holdings returns the letters of the slots in XBoard's holdings, counted from
// the owner's edge.
func (v *Variant) holdings() string {
	if v.tray.Name() != offboard.Hand {
		return ""
	}
	return strings.ReplaceAll(v.slots, ".", "")
}
