package web

import (
	"fmt"
	"net/http"
	"slices"

	"conjure/board"
	"conjure/internal/base/spec"
	"conjure/movegen"
	"conjure/search/engine"
)

// setup is what never changes while the page is open.
type setup struct {
	Variant  string      `json:"variant"` // for a new tab
	MaxLevel int         `json:"maxLevel"`
	Games    []gameSetup `json:"games"`
	// Home is the usual address, if this server could not have it.
	Home string `json:"home,omitempty"`
}

// gameSetup is a variant's empty board. Files and ranks count from 0.
type gameSetup struct {
	Name    string       `json:"name"`
	Title   string       `json:"title"`
	Rules   []string     `json:"rules"`
	Palette string       `json:"palette"`
	Files   int          `json:"files"`
	Ranks   int          `json:"ranks"`
	Squares []squareView `json:"squares"`
	Tray    string       `json:"tray,omitempty"` // what the slots hold: a reserve, lineup or hand
	Slots   []slotView   `json:"slots"`

	Start    string   `json:"start"` // a FEN
	Kinds    []string `json:"kinds"`
	Lineups  []string `json:"lineups,omitempty"` // all that can arise, in words
	Facings  bool     `json:"facings,omitempty"`
	Castling bool     `json:"castling,omitempty"`
	Book     bool     `json:"book,omitempty"` // some of its positions are proved

	// Definition stands for a derived game wherever it is stored. Changes are what differs from the game with the title Base.
	Definition string   `json:"definition"`
	Base       string   `json:"base,omitempty"`
	Changes    []string `json:"changes,omitempty"`
}

type squareView struct {
	Name string `json:"name"`
	File int    `json:"file"`
	Rank int    `json:"rank"`
	Goal bool   `json:"goal,omitempty"`
}

// slotView is a place beside the board.
type slotView struct {
	Name   string `json:"name"`
	Color  string `json:"color"`
	Column int    `json:"column"`
	Row    int    `json:"row"`            // counted away from the board
	Kind   string `json:"kind,omitempty"` // if it only ever holds one
}

const levelOption = "Skill Level"

var handKinds = [...]board.Kind{board.Pawn, board.Knight, board.Bishop, board.Rook, board.King}

func homeSlot(home board.Square) string { return "home-" + board.Orthodox().Name(home) }

func lineupSlot(c board.Color, number int) string {
	return fmt.Sprintf("lineup-%s-%d", colorName(c), number)
}

func handSlot(c board.Color, kind board.Kind) string {
	return fmt.Sprintf("hand-%s-%s", colorName(c), kind)
}

func maxLevel() int {
	options := engine.Options()
	return options[slices.IndexFunc(options, func(o engine.Option) bool { return o.Name == levelOption })].Max
}

func newSetup(first movegen.Rules, home string) setup {
	s := setup{Variant: first.Name(), MaxLevel: maxLevel(), Home: home}
	for _, rules := range movegen.Variants() {
		s.Games = append(s.Games, newGameSetup(rules))
	}
	return s
}

// serveVariant describes a game that the setup lacks, such as one that a stored game defines.
func serveVariant(w http.ResponseWriter, r *http.Request) error {
	rules, err := movegen.Lookup(r.URL.Query().Get("variant"))
	if err == nil {
		writeJSON(w, newGameSetup(rules))
	}
	return err
}

func newGameSetup(rules movegen.Rules) gameSetup {
	g, sheet, shown := rules.Geometry(), spec.Of(rules), spec.Entry(presentations, rules)
	game := gameSetup{
		Name: rules.Name(), Title: sheet.Names.Title, Rules: shown.primer, Palette: shown.palette,
		Files: g.Files(), Ranks: g.Ranks(), Definition: movegen.Definition(rules),
		Start: rules.StartFEN(), Kinds: kindNames(kindsOf(rules)), Facings: rules.Has(movegen.Facings), Castling: canCastle(rules),
	}
	if base, err := movegen.Lookup(sheet.Origin.Base); err == nil {
		game.Base, game.Changes = spec.Of(base).Names.Title, sheet.Origin.Changes
	}
	if variant, err := engine.Lookup(game.Definition); err == nil {
		game.Book = variant.HasBook()
	}
	for _, l := range lineupsOf(rules) {
		game.Lineups = append(game.Lineups, l.String())
	}
	for rest := g.Squares(); rest != 0; rest = rest.Rest() {
		s := rest.First()
		goal := s == rules.Goalfield(board.White) || s == rules.Goalfield(board.Black)
		game.Squares = append(game.Squares, squareView{g.Name(s), g.File(s), g.Rank(s), goal})
	}
	switch {
	case rules.Has(movegen.Reserves):
		game.Tray, game.Slots = "reserve", reserveTray()
	case rules.Has(movegen.Lineups):
		game.Tray, game.Slots = "lineup", lineupTray(rules)
	case rules.Has(movegen.Hands):
		game.Tray, game.Slots = "hand", handTray()
	default:
		game.Slots = []slotView{}
	}
	return game
}

func reserveTray() (slots []slotView) {
	for home := range board.NoSquare {
		piece, row := movegen.Native(home), 1
		if piece == board.NoPiece {
			continue
		}
		if piece.Kind() == board.Pawn {
			row = 0
		}
		slots = append(slots, slotView{homeSlot(home), colorName(piece.Color()), board.Orthodox().File(home), row, piece.Kind().String()})
	}
	return slots
}

func lineupTray(rules movegen.Rules) (slots []slotView) {
	for _, c := range colors {
		for number := range lineupSlots(rules) {
			slots = append(slots, slotView{Name: lineupSlot(c, number), Color: colorName(c), Column: number})
		}
	}
	return slots
}

func handTray() (slots []slotView) {
	for _, c := range colors {
		for i, kind := range handKinds {
			slots = append(slots, slotView{Name: handSlot(c, kind), Color: colorName(c), Column: i, Kind: kind.String()})
		}
	}
	return slots
}
