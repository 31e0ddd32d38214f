package conformance

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/internal/base/spec"
	"conjure/movegen"
)

// census counts the rare cases met.
type census map[string]int

func (c census) note(name string, met bool) {
	if met {
		c[name]++
	}
}

func (c census) take(g *movegen.Game) {
	p, r := g.Position(), g.Rules()
	status, us, reason := r.Assess(p), p.SideToMove(), g.Result().Reason()
	pieces, homes := movegen.Checkers(r, p)
	c.note("positions", true)
	c.note(string(reason), reason != "")
	c.note("walled-in", reason == movegen.Forfeit && p.HandSize(us) > 0)
	c.note("reserve-check", homes != 0)
	c.note("double-check", pieces.Count()+homes.Count() > 1)
	c.note("king-due", status == movegen.NoDraw|movegen.Threatened)
	c.note("threat", status == movegen.Threatened)
	c.note("win", status.Has(movegen.WinsAtOnce))
	c.note("rook-run", p.RookRun(us) == 2 && p.Pieces(us, board.Rook) != 0)
	for _, m := range g.LegalMoves() {
		c.note("pass", m == board.Pass)
		c.note("promotion", m.Promotion() != board.NoKind)
		c.note("summon", m.Summon() != board.NoKind)
		c.note("castling", m.Type() == board.Castling)
		c.note("en-passant", m.Type() == board.EnPassant)
		c.note("lone-castling", m.Type() == board.Castling && status.Has(movegen.NoDraw))
		c.note("lone-en-passant", m.Type() == board.EnPassant && status.Has(movegen.NoDraw))
	}
}

// rareCases lists what the comparison must meet in each game to be worth anything.
var rareCases = map[string]string{
	"chess":           "checkmate repetition fifty-move material castling en-passant promotion double-check",
	"creation":        "checkmate no-king-square fifty-move castling en-passant promotion pass reserve-check double-check lone-castling lone-en-passant king-due",
	"chessfree60":     "checkmate forfeit walled-in fifty-move promotion summon rook-run double-check stalemate repetition",
	"chessfree60-6x6": "checkmate forfeit walled-in fifty-move promotion summon rook-run double-check",
	"heaven":          "goal repetition pass threat win",
	"heaven-b":        "goal repetition pass threat win",
	"throne":          "goal checkmate castling en-passant promotion",
}

// TestAgainstSlowRules plays the same random games in both implementations. For
// a long run: go test ./movegen/internal/conformance -run Slow -v -effort 100 -seed 2.
func TestAgainstSlowRules(t *testing.T) {
	for r, c := range everyVariant() {
		t.Run(r.Name(), func(t *testing.T) {
			t.Parallel()
			if isDerived(r) {
				compareWithSlow(t, c, 400)
			} else if met := compareWithSlow(t, c, 1500); spec.Of(r).Origin.Base == "" {
				t.Log(met)
				assert.Subset(t, slices.Collect(maps.Keys(met)), strings.Fields(rareCases[r.Name()]))
			}
		})
	}
}

func compareWithSlow(t *testing.T, c composer, positions int, first ...string) census {
	t.Helper()
	met := census{}
	for round := -len(first); met["positions"] < positions**effort; round++ {
		fen, plies := c.opening(max(round, 0))
		if round < 0 {
			fen, plies = first[-round-1], 3
		}
		slow := readSlow(c.rules, fen)
		g, err := movegen.NewGameFromFEN(c.rules, fen)
		require.Equal(t, slow.verdict().impossible, err != nil, "%s: %v", fen, err)
		if err == nil {
			playBoth(t, c, g, slow, plies, met)
		}
	}
	return met
}

func playBoth(t *testing.T, c composer, g *movegen.Game, slow slowPosition, plies int, met census) {
	t.Helper()
	seen, played := map[string]int{}, []string{"none", "none"}
	for range plies {
		fen, moves := slow.fen(), slow.moves()
		require.Equal(t, fen, g.FEN())
		identity := strings.Join(slices.Delete(strings.Fields(fen), 4, 6), " ")
		seen[identity]++
		compareMoves(t, g, moves)
		verdict := slow.verdict()
		compareStatus(t, g, slow, verdict)
		require.Equal(t, verdict.result(keysOf(g.Rules()), strings.Contains(fen, " w "), len(moves), seen[identity]), g.Result().String(), fen)
		met.take(g)
		if len(moves) == 0 {
			return
		}
		// Retracing the last move now and then brings repetitions about.
		last := played[len(played)-2]
		text := last[2:4] + last[:2]
		if moves[text] == nil || c.oneIn(4) {
			text = pick(c, slices.Sorted(maps.Keys(moves)))
		}
		require.NoError(t, g.PlayText(text))
		slow, played = moves[text], append(played, text)
	}
}

// compareMoves checks the legal moves, and the position after each.
func compareMoves(t *testing.T, g *movegen.Game, want map[string]slowPosition) {
	t.Helper()
	r, p := g.Rules(), g.Position()
	require.Equal(t, strings.Join(slices.Sorted(maps.Keys(want)), " "), legalText(g), g.FEN())
	for _, m := range g.LegalMoves() {
		var next board.Position
		r.Play(&next, p, m)
		if text := movegen.FormatMove(r, m); want[text].fen() != movegen.FormatFEN(r, &next) {
			require.Equal(t, want[text].fen(), movegen.FormatFEN(r, &next), "%s in %s", text, g.FEN())
		}
	}
}

func compareStatus(t *testing.T, g *movegen.Game, slow slowPosition, v slowVerdict) {
	t.Helper()
	r, p, fen := g.Rules(), g.Position(), g.FEN()
	status := r.Assess(p)
	pieces, homes := movegen.Checkers(r, p)
	require.Equal(t, v.inCheck, pieces|homes != 0, "Checkers in %s", fen)
	require.Equal(t, v.loss != "", status.Has(movegen.Lost), "Lost in %s", fen)
	if status.Has(movegen.Lost) {
		return
	}
	threatened := v.inCheck || v.owesKing
	if h, ok := slow.(slowHeaven); ok && v.draw == "" {
		require.Equal(t, reachesGoal(h), status.Has(movegen.WinsAtOnce), "WinsAtOnce in %s", fen)
		h.white = !h.white
		threatened = !status.Has(movegen.WinsAtOnce) && reachesGoal(h)
	}
	require.Equal(t, v.inCheck, status.Has(movegen.InCheck), "InCheck in %s", fen)
	require.Equal(t, threatened, status.Has(movegen.Threatened), "Threatened in %s", fen)
	require.Equal(t, v.noDraw, status.Has(movegen.NoDraw), "NoDraw in %s", fen)
	require.Equal(t, v.draw != "", status.Has(movegen.Drawn), "Drawn in %s", fen)
}

func reachesGoal(p slowHeaven) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(p.boardMoves())), func(next slowPosition) bool { return new(next.(slowHeaven)).beaten(!p.white) != "" })
}
