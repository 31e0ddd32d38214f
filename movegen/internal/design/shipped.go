package design

import (
	_ "embed" // for the file of games
	"slices"
	"strings"
	"sync"

	"conjure/internal/base/spec"
)

// ShippedFile is the variants file that comes with the program.
//
//go:embed games.ini
var ShippedFile string

// shippedNames holds what other programs and people call the shipped games.
var shippedNames = map[string]spec.Names{
	"chess960": {
		Title: "Chess960", Tag: "Chess960", XBoard: "fischerandom", XBoardKnows: true,
		PGN: []string{"chess 960", "fischerandom", "fischerrandom", "fischer random", "fischer random chess", "freestyle"},
	},
	"crazyhouse":    {Title: "Crazyhouse", XBoard: "crazyhouse", XBoardKnows: true},
	"gardner":       {Title: "Gardner’s Minichess", XBoard: "gardner"},
	"losalamos":     {Title: "Los Alamos Chess", XBoard: "losalamos"},
	"kingofthehill": {Title: "King of the Hill", XBoard: "kingofthehill", PGN: []string{"king of the hill"}},
	"extinction":    {Title: "Extinction Chess", XBoard: "extinction"},
	"giveaway":      {Title: "Giveaway", XBoard: "giveaway", XBoardKnows: true},
	"knightmate":    {Title: "Knightmate", XBoard: "knightmate", XBoardKnows: true},

	"heaven-camps":      {Title: "Heaven with camps (Conjure’s)", XBoard: "heavencamps"},
	"chessfree60-drops": {Title: "ChessFree60 with drops (Conjure’s)", XBoard: "chessfree60drops"},
}

// shippedSection is the text of one game in [ShippedFile].
type shippedSection struct{ name, base, body string }

func shippedSections() (sections []shippedSection) {
	for _, text := range strings.Split(ShippedFile, "\n[")[1:] {
		heading, body, _ := strings.Cut(text, "]")
		name, base, _ := strings.Cut(heading, ":")
		sections = append(sections, shippedSection{name, base, body})
	}
	return sections
}

// ShippedNames returns the names of the games of [Shipped], without deriving them.
func ShippedNames() (names []string) {
	for _, section := range shippedSections() {
		names = append(names, section.name)
	}
	return names
}

// Shipped returns the games of [ShippedFile]. A test holds that file to the reader of variants files, so this one need not validate
// it, and builds no board's tables.
var Shipped = sync.OnceValue(func() (games []*Game) {
	for _, section := range shippedSections() {
		name, settings := section.name, Settings{}
		for line := range strings.Lines(section.body) {
			if key, value, isSetting := strings.Cut(line, " = "); isSetting && line[0] != '#' {
				settings[key] = value
			}
		}
		known := slices.Concat(BuiltIn, games)
		g, fault := derive(name, known[slices.IndexFunc(known, func(g *Game) bool { return g.Name() == section.base })], settings)
		if fault != nil {
			panic(fault.Err) // a fault of the build
		}
		g.findKin(known)
		g.Define(g.Start, strings.Replace(g.Start, "[] ", " ", 1) != strings.Replace(g.Origin.UsualStart, "[] ", " ", 1))
		if g.Lineage = slices.Concat([]string{name}, g.Lineage); shippedNames[name].Title != "" {
			g.Names = shippedNames[name]
			g.Names.UCI = name
		}
		games = append(games, g)
	}
	return games
})
