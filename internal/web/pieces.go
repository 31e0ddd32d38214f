package web

import (
	"fmt"

	"conjure/board"
	"conjure/internal/base/phrase"
	"conjure/movegen"
)

// pieceView is a piece on the board or beside it.
type pieceView struct {
	Place string   `json:"place"`
	Color string   `json:"color"`
	Kinds []string `json:"kinds"` // several only in a lineup, where the owner will choose
	Label string   `json:"label"`
	// MovePattern is the text of this piece's move, legal or not, with * for the target.
	MovePattern string `json:"movePattern,omitempty"`

	Reach    []string `json:"reach,omitempty"`  // with reserves: the squares that a waiting side's reserve piece bears on
	Facing   string   `json:"facing,omitempty"` // with facings: up is towards the last rank
	Next     *bool    `json:"next,omitempty"`   // present throughout a lineup
	Powers   []string `json:"powers,omitempty"` // with lending, like the next two
	Lenders  []string `json:"lenders,omitempty"`
	Stranded bool     `json:"stranded,omitempty"`
	Count    int      `json:"count,omitempty"`
}

var colors = [...]board.Color{board.White, board.Black}

func newPieceView(place string, c board.Color, kinds board.KindSet, where string) pieceView {
	names := kindNames(kinds)
	return pieceView{Place: place, Color: colorName(c), Kinds: names, Label: fmt.Sprintf("%s %s %s", c, phrase.Series(names, "or"), where)}
}

func (s scene) pieces() []pieceView {
	pieces := []pieceView{}
	for rest := s.Occupied(); rest != 0; rest = rest.Rest() {
		pieces = append(pieces, s.pieceOn(rest.First()))
	}
	switch {
	case s.rules.Has(movegen.Reserves):
		pieces = append(pieces, s.reserves()...)
	case s.rules.Has(movegen.Lineups):
		pieces = append(append(pieces, s.lineup(board.White)...), s.lineup(board.Black)...)
	case s.rules.Has(movegen.Hands):
		pieces = append(append(pieces, s.hand(board.White)...), s.hand(board.Black)...)
	}
	return pieces
}

func (s scene) pieceOn(square board.Square) pieceView {
	piece, name := s.At(square), s.name(square)
	v := newPieceView(name, piece.Color(), piece.Kind().Set(), "on "+name)
	v.MovePattern = name + "*"
	if s.rules.Has(movegen.Facings) {
		s.addFacing(&v, square)
	}
	if s.rules.Has(movegen.Lending) {
		s.addPowers(&v, square)
	}
	return v
}

func (s scene) addFacing(v *pieceView, square board.Square) {
	if piece := s.At(square); piece.Kind() != board.Pawn && s.HandSize(piece.Color()) == 0 {
		return // with nothing left to summon, only pawns keep a facing
	}
	facing, goalRank := "down", 1
	if movegen.Northbound(s.Position).Has(square) {
		facing, goalRank = "up", s.rules.Geometry().Ranks()
	}
	v.Facing = facing
	v.Label += fmt.Sprintf(", facing rank %d", goalRank)
}

func (s scene) addPowers(v *pieceView, square board.Square) {
	var powers board.KindSet
	var lenders []string
	for rest := movegen.Lenders(s.rules, s.Position, s.At(square).Color()); rest != 0; rest = rest.Rest() {
		var cover movegen.Cover
		lender := rest.First()
		if cover.Compute(s.Position, lender.Bitboard()); cover.Any().Has(square) {
			powers |= s.At(lender).Kind().Set()
			v.Lenders = append(v.Lenders, s.name(lender))
			lenders = append(lenders, s.describe(lender))
		}
	}
	if v.Powers, v.Stranded = kindNames(powers), powers == 0; v.Stranded {
		v.Label += ", stranded: no piece lends it a move"
	} else {
		v.Label += ", borrowing from " + phrase.Series(lenders, "and")
	}
}

func (s scene) reserves() (pieces []pieceView) {
	for homes := s.Reserve(); homes != 0; homes = homes.Rest() {
		home := homes.First()
		piece, name := movegen.Native(home), s.name(home)
		v := newPieceView(homeSlot(home), piece.Color(), piece.Kind().Set(), "in reserve, at home on "+name)
		v.MovePattern = entryPattern(piece.Kind()) + name[:1]
		switch {
		case piece.Color() == s.SideToMove(): // its squares are in the legal moves
		case piece.Kind() == board.King:
			v.Reach = s.names(movegen.Entries(s.rules, s.Position, home))
			v.Label += "; the marks show where it could be created"
		default:
			v.Reach = s.names(movegen.Entries(s.rules, s.Position, home))
			v.Label += "; the marks show where it could capture"
		}
		pieces = append(pieces, v)
	}
	return pieces
}

func (s scene) lineup(c board.Color) (pieces []pieceView) {
	p := *s.Position
	if p.InHand(c, board.King) > 0 {
		king := newPieceView(lineupSlot(c, 0), c, board.King.Set(), "waiting to enter")
		king.MovePattern, king.Next = entryPattern(board.King), new(true)
		pieces = append(pieces, king)
		p.AddToHand(board.NewPiece(c, board.King), -1)
	}
	coming := make([]board.KindSet, p.HandSize(c))
	foresee(p, c, coming)
	slots := lineupSlots(s.rules)
	for i, kinds := range coming {
		number := slots - len(coming) + i
		v := newPieceView(lineupSlot(c, number), c, kinds, fmt.Sprintf("at number %d of the lineup", number))
		v.Next = new(len(pieces) == 0)
		pieces = append(pieces, v)
	}
	return pieces
}

// foresee adds to coming what each of c's remaining summons could be, by trying every order.
func foresee(p board.Position, c board.Color, coming []board.KindSet) {
	for _, kind := range kindsIn(nextToEnter(&p, c)) {
		coming[0] |= kind.Set()
		after := p
		after.AddToHand(board.NewPiece(c, kind), -1)
		foresee(after, c, coming[1:])
	}
}

func (s scene) hand(c board.Color) (pieces []pieceView) {
	for _, kind := range handKinds {
		if count := s.InHand(c, kind); count > 0 {
			v := newPieceView(handSlot(c, kind), c, kind.Set(), fmt.Sprintf("in hand (%d)", count))
			v.MovePattern, v.Count = entryPattern(kind), count
			pieces = append(pieces, v)
		}
	}
	return pieces
}

func entryPattern(kind board.Kind) string { return string(kind.Letter()) + "@*" }

// kindsIn lists a set from the king down to the pawn.
func kindsIn(set board.KindSet) (kinds []board.Kind) {
	for kind := board.King; kind >= board.Pawn; kind-- {
		if set.Has(kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

func kindNames(set board.KindSet) (names []string) {
	for _, kind := range kindsIn(set) {
		names = append(names, kind.String())
	}
	return names
}
