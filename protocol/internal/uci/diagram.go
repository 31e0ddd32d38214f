package uci

import (
	"fmt"
	"slices"
	"strings"

	"conjure/board"
	"conjure/movegen"
)

// describeGame returns a diagram of the present position and the facts about it.
func describeGame(game *movegen.Game) []string {
	rules, p := game.Rules(), game.Position()
	legal := movegen.FormatMoves(rules, game.LegalMoves())
	slices.Sort(legal)
	return slices.Concat(drawBoard(rules, p), []string{""}, drawHoldings(rules, p), []string{
		p.SideToMove().String() + " to move",
		"",
		"Fen: " + game.FEN(),
		fmt.Sprintf("Key: %016X", uint64(p.Key())),
		"Legal moves: " + strings.Join(legal, " "),
		"Result: " + game.Result().String(),
	})
}

func drawBoard(rules movegen.Rules, p *board.Position) (lines []string) {
	g := rules.Geometry()
	cells := make([]string, g.Files())
	for rank := g.Ranks() - 1; rank >= 0; rank-- {
		for file := range cells {
			cells[file] = drawSquare(rules, p, g.At(file, rank))
		}
		lines = append(lines, fmt.Sprintf("%2d  %s", rank+1, strings.Join(cells, " ")))
	}
	for file := range cells {
		cells[file] = fmt.Sprintf("%c ", 'a'+file)
	}
	return append(lines, "    "+strings.Join(cells, " "))
}

// drawSquare returns two characters: what stands on s, and the way it faces.
func drawSquare(rules movegen.Rules, p *board.Position, s board.Square) string {
	if s == board.NoSquare {
		return "  "
	}
	piece := p.At(s)
	letter := string(piece.Letter())
	switch {
	case !rules.Has(movegen.Facings) || piece == board.NoPiece,
		piece.Kind() != board.Pawn && p.HandSize(piece.Color()) == 0: // nothing left to summon
		return letter + " "
	case movegen.Northbound(p).Has(s):
		return letter + "^"
	default:
		return letter + "v"
	}
}

// drawHoldings lists the pieces off the board, a line for each side, and
// explains the marks of facing.
func drawHoldings(rules movegen.Rules, p *board.Position) (lines []string) {
	list := func(title string, pieces func(*board.Position, board.Color) []string) {
		for c := board.White; c <= board.Black; c++ {
			names := pieces(p, c)
			if len(names) == 0 {
				names = []string{"none"}
			}
			lines = append(lines, fmt.Sprintf("%s's %s: %s", c, title, strings.Join(names, " ")))
		}
	}
	switch {
	case rules.Has(movegen.Reserves):
		list("reserve", inReserve)
	case rules.Has(movegen.Lineups):
		list("lineup", inHand)
	case rules.Has(movegen.Hands):
		list("hand", inHand)
	}
	if rules.Has(movegen.Facings) {
		lines = append(lines, "^ faces the top row, v the bottom row")
	}
	return lines
}

func inHand(p *board.Position, c board.Color) (letters []string) {
	for kind := board.King; kind >= board.Pawn; kind-- {
		for range p.InHand(c, kind) {
			letters = append(letters, string(board.NewPiece(c, kind).Letter()))
		}
	}
	return letters
}

// inReserve names c's uncreated pieces with their homes, such as "Ng1".
func inReserve(p *board.Position, c board.Color) (names []string) {
	for kind := board.King; kind >= board.Pawn; kind-- {
		piece := board.NewPiece(c, kind)
		for rest := p.Reserve(); rest != 0; rest = rest.Rest() {
			if home := rest.First(); movegen.Native(home) == piece {
				names = append(names, string(piece.Letter())+board.Orthodox().Name(home))
			}
		}
	}
	return names
}
