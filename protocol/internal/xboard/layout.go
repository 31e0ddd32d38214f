package xboard

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"conjure/board"
	"conjure/internal/base/spec"
	"conjure/movegen"
	"conjure/movegen/offboard"
	"conjure/movegen/primer"
)

// XBoard's pieces, by their places in its order. It adds castlings, en-passant captures and promotions of its own to the moves of
// its king and pawn, so the games without them use stand-ins. Package xboardgui gives those their pictures.
const (
	pawnStandIn, kingStandIn = 5, 10
	// A piece that will be a pawn again when it is captured lies so many places after its own.
	promotedOffset = 11
	// XBoard saves the suffix that promotes or turns a stand-in only if it thinks that the move is illegal. So these are pieces
	// for which it knows no move at all.
	promotingStandIn = 35
	lineupSlots      = "....Q..............................PNBRKUHETM."
	// XBoard's hands are for the first pieces in its order, so the stand-in for a king that they never hold comes after all others.
	unheldKingStandIn = 39
	// XBoard's own king is the last piece, however many come before it.
	kingSlot = unheldKingStandIn + 1
)

// lookalikes holds the places of the unusual pieces of which XBoard has a picture, and spareSlots those that any other may take.
var (
	lookalikes = map[string]int{"alfil": 6, "elephant": 6, "archbishop": 7, "chancellor": 8, "wazir": 9, "commoner": kingStandIn, "cannon": 11}
	spareSlots = []int{6, 9, 8, 7, 12, 13, 14, 15, 17}
)

// reserveWing is the wing of a game with reserves. The king stands on the last file, from which XBoard never castles. The
// pawns stand in their own half, where XBoard never captures en passant.
var reserveWing = []string{"RNBQ", "RNBK", "PPPP", "PPPP"}

// layOut decides how XBoard shows a game that it does not know, or says why it cannot.
func (v *Variant) layOut() error {
	army, rules := primer.Pieces(v.rules), v.rules
	isOrthodox := !slices.ContainsFunc(army, func(p primer.Piece) bool { return !p.Usual || p.Letter[0] != p.Kind.Letter() })
	switch hands := rules.Has(movegen.Hands); {
	case hands && (!spec.Of(rules).Aims.Recycles || rules.Has(movegen.Lineups)):
		return errors.New("its hands take every captured piece, and there is no room for a lineup beside them")
	case hands && len(v.holdingsOf(army)) > v.ranks():
		return errors.New("its hands hold no more kinds than the board has ranks")
	case rules.Has(movegen.Castling) && v.geometry().Files() != 8, rules.Has(movegen.ShuffledCastling) && v.tray.Name() != "":
		return errors.New("it does not know this game's castling")
	case rules.Has(movegen.Reserves|movegen.Lineups) && !isOrthodox:
		return errors.New("only the pieces of chess can wait beside its board")
	case rules.Has(movegen.Reserves):
		return v.layOutReserves(army)
	case rules.Has(movegen.Lineups):
		return v.layOutLineups()
	default:
		return v.assignSlots(army)
	}
}

func (v *Variant) holdingsOf(army []primer.Piece) []primer.Piece {
	return slices.DeleteFunc(slices.Clone(army), func(p primer.Piece) bool { return !v.tray.HandKinds().Has(p.Kind) })
}

func (v *Variant) layOutReserves(army []primer.Piece) error {
	usual := offboard.Of(movegen.Creation()).Slots()
	if v.geometry().Shape() != movegen.Creation().Geometry().Shape() || !slices.Equal(v.tray.Slots(), usual) {
		return errors.New("it has room only for the board and the homes of Creation Chess")
	}
	v.wing = reserveWing
	return v.assignSlots(army)
}

// layOutLineups puts the king and the officers in one row of the wing, and the pawns in a second.
func (v *Variant) layOutLineups() error {
	stock, officers := v.tray.Lineups()[0], ""
	for _, kind := range []board.Kind{board.King, board.Bishop, board.Knight, board.Rook, board.Queen} {
		officers += strings.Repeat(string(kind.Letter()), stock[kind])
	}
	width := max(len(officers), stock[board.Pawn])
	padded := func(row string) string { return row + strings.Repeat(string(dark), width-len(row)) }
	v.slots, v.wing = lineupSlots, []string{padded(officers), padded(strings.Repeat("P", stock[board.Pawn]))}
	if v.files() > maxFiles || v.ranks() < 2*len(v.wing) {
		return errors.New("its window has no room for the lineups")
	}
	return nil
}

// assignSlots gives each piece one of XBoard's.
func (v *Variant) assignSlots(army []primer.Piece) error {
	slots, demotes := bytes.Repeat([]byte{'.'}, kingSlot+1), v.rules.Has(movegen.PromotedMarks)
	isFree := func(slot int) bool { return slots[slot] == '.' && (!demotes || slot < promotedOffset) }
	slices.SortStableFunc(army, func(a, b primer.Piece) int { return lookalikes[b.Name] - lookalikes[a.Name] })
	for _, p := range army {
		slot, known := lookalikes[p.Name]
		switch {
		case p.Name == board.King.String() && v.rules.Has(movegen.Castling|movegen.Reserves):
			slot = kingSlot
		case p.Name == board.King.String() && isFree(kingStandIn):
			slot = v.slotOfKingWithoutCastling(p)
		case p.Kind == board.Pawn && p.Usual && !demotes && (v.rules.Has(movegen.Lending) || v.tray.Promotions() == 0) && !v.rules.Has(movegen.EnPassant):
			slot = pawnStandIn
			if v.tray.Promotions() != 0 {
				slot = promotingStandIn
			}
		case p.Usual && p.Kind != board.King:
			slot = int(p.Kind - board.Pawn)
		case !known || !isFree(slot):
			i := slices.IndexFunc(spareSlots, isFree)
			if i < 0 {
				return errors.New("it has too few pieces for this army")
			}
			slot = spareSlots[i]
		}
		if slots[slot] = p.Letter[0]; demotes && v.tray.Promotions().Has(p.Kind) && slot < promotedOffset {
			slots[slot+promotedOffset] = '~'
		}
	}
	v.slots = strings.TrimRight(string(slots[:kingSlot]), ".") + string(slots[kingSlot])
	return nil
}

// slotOfKingWithoutCastling chooses a slot that is in XBoard's hands only if the king can be.
func (v *Variant) slotOfKingWithoutCastling(king primer.Piece) int {
	switch {
	case !v.rules.Has(movegen.Hands) || v.tray.HandKinds().Has(king.Kind):
		return kingStandIn
	case king.Usual && !v.rules.Has(movegen.Lending):
		return kingSlot
	default: // XBoard would take a long step of its own king for castling
		return unheldKingStandIn
	}
}
