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

// Names returns XBoard's names of the variants that it can show, orthodox chess first.
func Names() (names []string) {
	for _, rules := range movegen.Known() {
		if v, err := For(rules); err == nil {
			names = append(names, v.name)
		}
	}
	return names
}

// Lookup returns the variant with XBoard's or Conjure's name, in any case.
func Lookup(name string) (*Variant, error) {
	for _, rules := range movegen.Known() {
		if names := spec.Of(rules).Names; strings.EqualFold(name, names.XBoard) || strings.EqualFold(name, names.UCI) {
			return For(rules)
		}
	}
	return nil, fmt.Errorf("the variants are %s", strings.Join(Names(), ", "))
}

// For returns the variant that is played by some rules, or the reason why XBoard cannot show them.
func For(rules movegen.Rules) (*Variant, error) {
	names := spec.Of(rules).Names
	v := &Variant{name: names.XBoard, rules: rules, tray: offboard.Of(rules)}
	if names.XBoardKnows {
		return v, nil
	}
	if err := v.layOut(); err != nil {
		return nil, fmt.Errorf("XBoard cannot show %s: %w", rules.Name(), err)
	}
	return v, nil
}

// Setup returns the argument of the setup command that defines the variant, or
// nothing if XBoard knows it. The usual parent variant is Mighty Lion because there
// XBoard lets a person pass, and relays a pass as a move.
func (v *Variant) Setup() string {
	if v.slots == "" {
		return ""
	}
	game, parent := movegen.NewGame(v.rules), "lion"
	if v.rules.Has(movegen.PromotedMarks) {
		parent = "crazyhouse"
	} else if v.rules.Has(movegen.ShuffledCastling) {
		parent = "fischerandom"
	}
	start, fields := v.show(game.Position()), strings.Fields(game.FEN())
	if v.wing != nil {
		fields[castlingField] = "-"
	}
	return fmt.Sprintf("(%s%s) %dx%d+%d_%s %s %s %s - 0 1", v.slots, strings.ToLower(v.slots), v.files(), v.ranks(), len(v.holdings()), parent,
		start.placement(), fields[sideField], fields[castlingField])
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
	switch {
	case v.tray.Name() != offboard.Hand:
		return ""
	case v.slots == "": // crazyhouse
		return "PNBRQ"
	default:
		return strings.NewReplacer(".", "", "~", "").Replace(v.slots[:min(len(v.slots)-1, unheldKingStandIn)])
	}
}
