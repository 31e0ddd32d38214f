package web

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"conjure/board"
	"conjure/internal/base/phrase"
	"conjure/movegen"
	"conjure/movegen/offboard"
)

// draft is a position in the editor, which may be illegal.
type draft struct {
	Variant string                `json:"variant"`
	Turn    string                `json:"turn"`
	Squares map[string]draftPiece `json:"squares"`
	// Slots counts the pieces in each slot of a reserve or a hand.
	Slots         map[string]int       `json:"slots"`
	Sides         map[string]draftSide `json:"sides"` // by colour
	EnPassant     string               `json:"enPassant"`
	HalfmoveClock int                  `json:"halfmoveClock"`
	MoveNumber    int                  `json:"moveNumber"`
}

type draftPiece struct {
	Color  string `json:"color"`
	Kind   string `json:"kind"`
	Turned bool   `json:"turned,omitempty"`
}

type draftSide struct {
	Kingside  bool `json:"kingside"`
	Queenside bool `json:"queenside"`
	// Lineup is an index into the variant's list of lineups.
	Lineup     int      `json:"lineup"`
	RookRun    int      `json:"rookRun"`
	Promotions []string `json:"promotions"`
}

// draftVerdict is the answer to a draft. If Problem is empty, a game can begin from the view's FEN.
type draftVerdict struct {
	View    view   `json:"view"`
	Problem string `json:"problem,omitempty"`
}

func serveDraft(w http.ResponseWriter, _ *http.Request, _ gameText, game *movegen.Game) error {
	s := sceneOf(game)
	d := draft{
		Variant: movegen.Definition(s.rules), Turn: colorName(s.SideToMove()),
		Squares: map[string]draftPiece{}, Slots: map[string]int{}, Sides: map[string]draftSide{},
		EnPassant: strings.Trim(s.name(s.EnPassant()), "-"), HalfmoveClock: s.HalfmoveClock(), MoveNumber: s.MoveNumber(),
	}
	for _, piece := range s.pieces() {
		if square := s.rules.Geometry().Parse(piece.Place); square != board.NoSquare {
			d.Squares[piece.Place] = draftPiece{piece.Color, piece.Kinds[0], s.Turned().Has(square)}
		} else if piece.Next == nil {
			d.Slots[piece.Place] = max(piece.Count, 1)
		}
	}
	for _, c := range colors {
		rights := s.Castling() >> (2 * c)
		d.Sides[colorName(c)] = draftSide{
			rights&board.WhiteKingside != 0, rights&board.WhiteQueenside != 0, max(slices.Index(offboard.Of(s.rules).Lineups(), s.Hand(c)), 0),
			s.RookRun(c), append([]string{}, kindNames(s.Promotions(c))...),
		}
	}
	writeJSON(w, d)
	return nil
}

func serveCheckDraft(w http.ResponseWriter, _ *http.Request, d draft) error {
	s, err := d.scene()
	if err != nil {
		return err
	}
	fen := movegen.FormatFEN(s.rules, s.Position)
	verdict := draftVerdict{View: view{Variant: d.Variant, FEN: fen, Turn: d.Turn, Pieces: s.pieces(), Moves: []moveView{}, Notices: []string{}}}
	if game, err := movegen.NewGameFromFEN(s.rules, fen); err != nil {
		verdict.Problem = inPlainWords(errors.Unwrap(err))
	} else {
		verdict.View.FEN, verdict.View.Pieces, verdict.View.Notices = game.FEN(), sceneOf(game).pieces(), corrections(s.Position, game)
	}
	writeJSON(w, verdict)
	return nil
}

// corrections returns notices about a legal draft: what the rules have dropped from it, and whether the game is already
// over.
func corrections(wanted *board.Position, game *movegen.Game) []string {
	notes, p := []string{}, game.Position()
	if p.Castling() != wanted.Castling() {
		notes = append(notes, "A right to castle is left out, since its king or rook is not at home.")
	}
	if p.EnPassant() != wanted.EnPassant() {
		notes = append(notes, "The en-passant square is left out, since no pawn can capture there.")
	}
	if game.Result().Over() {
		notes = append(notes, "The game would be over at once. "+resultText(game))
	}
	return notes
}

func (d *draft) scene() (scene, error) {
	const mostCount = 9999
	rules, err := movegen.Lookup(d.Variant)
	if err != nil {
		return scene{}, err
	}
	s := scene{new(board.Position), rules}
	s.SetSideToMove(colorNamed(d.Turn))
	s.SetCounters(min(max(d.HalfmoveClock, 0), mostCount), min(max(d.MoveNumber, 1), mostCount))
	s.SetEnPassant(rules.Geometry().Parse(d.EnPassant))
	kinds := offboard.Of(rules).Kinds()
	for name, piece := range d.Squares {
		square, kind := rules.Geometry().Parse(name), kindNamed(piece.Kind)
		if square == board.NoSquare || s.At(square) != board.NoPiece || !kinds.Has(kind) {
			return s, fmt.Errorf("this game has no %s on %s", phrase.Quote(piece.Kind), phrase.Quote(name))
		}
		if s.Put(board.NewPiece(colorNamed(piece.Color), kind), square); piece.Turned && rules.Has(movegen.Facings) {
			s.SetTurned(s.Turned() | square.Bitboard())
		}
	}
	for _, c := range colors {
		s.setSide(c, d.Sides[colorName(c)])
	}
	return s, s.fillSlots(d.Slots)
}

func (s scene) setSide(c board.Color, side draftSide) {
	for i, has := range []bool{side.Kingside, side.Queenside} {
		if has && canCastle(s.rules) {
			s.SetCastling(s.Castling() | board.WhiteKingside<<(2*int(c)+i))
		}
	}
	tray := offboard.Of(s.rules)
	if all := tray.Lineups(); all != nil {
		for kind, count := range all[min(max(side.Lineup, 0), len(all)-1)] {
			s.AddToHand(board.NewPiece(c, board.Kind(kind)), count)
		}
		s.SetRookRun(c, min(max(side.RookRun, 0), tray.MaxRookRun()))
		for kind := range tray.Promotions().All() {
			if slices.Contains(side.Promotions, kind.String()) {
				s.SetPromotions(c, s.Promotions(c)|kind.Set())
			}
		}
	}
}

func (s scene) fillSlots(counts map[string]int) error {
	const mostInHand = 15
	tray := offboard.Of(s.rules)
	for _, slot := range tray.Slots() {
		count := counts[slotName(s.rules, slot)]
		switch {
		case slot.Home != board.NoSquare:
			count = min(count, 1)
		case count > mostInHand-s.HandSize(slot.Color):
			return fmt.Errorf("%s's hand is full", slot.Color)
		case slot.Kind == board.NoKind: // a lineup is chosen whole
			continue
		}
		for range count {
			tray.Add(s.Position, slot)
		}
	}
	return nil
}

func colorNamed(name string) board.Color {
	if name == colorName(board.Black) {
		return board.Black
	}
	return board.White
}

func kindNamed(name string) board.Kind {
	for kind := board.Pawn; kind <= board.King; kind++ {
		if kind.String() == name {
			return kind
		}
	}
	return board.NoKind
}
