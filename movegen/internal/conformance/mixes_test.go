package conformance

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/internal/base/spec"
	"conjure/movegen"
	"conjure/movegen/internal/design"
)

// mixes put mechanics together as no built-in game does. They have no slow implementation.
var mixes = []*design.Game{
	mix("lending-chess", design.Chess, func(g *design.Game) {
		g.Lending, g.Pawns, g.Castling = design.Lending{Enabled: true}, design.Pawns{}, design.Castling{}
		g.Start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1"
	}),
	mix("lending-summons", design.ChessFree60Long, func(g *design.Game) { g.Lending = design.Lending{Enabled: true, ByEnemies: true} }),
	mix("creation-with-goals", design.Creation, func(g *design.Game) { g.Goals, g.Endings.Material = throneRow.Goals, false }),
	mix("heaven-without-lending", design.Heaven, func(g *design.Game) { g.Lending = design.Lending{} }),
	mix("royal-drops", design.Heaven, func(g *design.Game) {
		g.Lending, g.Goals, g.Kings.Royal, g.Endings = design.Lending{}, design.Goals{}, true, design.Endings{}
	}),
}

func mix(name string, base *design.Game, change func(*design.Game)) *design.Game {
	game := design.Row(base, spec.Names{UCI: name, Title: name, XBoard: name}, change)
	game.Origin.Base = base.Name()
	return game
}

// TestAMixOfMechanicsKeepsThePromises plays random games. Since every FEN is read back, no move may leave a king in check.
func TestAMixOfMechanicsKeepsThePromises(t *testing.T) {
	for _, game := range mixes {
		t.Run(game.Name(), func(t *testing.T) {
			t.Parallel()
			c := composer{rand.New(rand.NewPCG(*seed, 0)), derive(t, game.Name())}
			var positions []board.Position
			for g := movegen.NewGame(c.rules); len(positions) < 400**effort; {
				if positions = append(positions, *g.Position()); g.Result().Over() || g.Ply() == 100 {
					g = movegen.NewGame(c.rules)
				}
				require.NoError(t, g.Play(pick(c, g.LegalMoves())))
			}
			checkPromises(t, c, positions)
		})
	}
}
