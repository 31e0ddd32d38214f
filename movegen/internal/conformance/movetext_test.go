package conformance

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"conjure/board"
	"conjure/movegen"
	"conjure/movegen/internal/notation"
)

const (
	// twoCapturers has two reserve pawns that can capture on e3.
	twoCapturers = "4k3/8/8/8/8/4n3/8/4K3[8/8/3P1P2/8] w"
	aboutToQueen = "k7/4P3/8/8/8/8/8/4K3 w"
	aboutToCross = "4k/1P2p/5/5/2K2[QRBNPPPq] w"
)

type moveTextCase struct {
	rules           movegen.Rules
	fen, text, want string
}

// acceptedMoves pairs text with its canonical form.
var acceptedMoves = []moveTextCase{
	{chess, "", "E2E4", "e2e4"},
	{chess, aboutToQueen, "e7e8Q", "e7e8q"},
	{chess, rooks + " w KQ", "e1c1", "e1c1"},
	{creation, "", "n@f3", "N@f3"},
	{creation, "", "b@B2", "B@b2"},
	{creation, "", "@e4", "P@e4"},
	{creation, "", "P@e4e", "P@e4"},
	{creation, twoCapturers, "p@E3F", "P@e3f"},
	{creation, twoCapturers, "@e3d", "P@e3d"},
	{creation, "4k3/8/8/8/8/4n3/8/4K3[8/8/3P4/8] w", "P@e3", "P@e3d"},
	{creation, stuckLoneKing, "@@@@", "0000"},
	{free60, "", "k@c1,@b2", "K@c1,P@b2"},
	{free60, aboutToCross, "B4B5,n@c2", "b4b5,N@c2"},
	{heaven, emptyHeaven, "@@@@", "0000"},
	{heaven, emptyHeaven + "[P]", "@d5", "P@d5"},
	{heaven, emptyHeaven + "[k] b", "k@d8", "K@d8"},
}

// refusedMoves pairs text with a part of its error.
var refusedMoves = []moveTextCase{
	{creation, twoCapturers, "P@e3", "two pawns can capture there; write P@e3"},
	{chess, "", "e2e9", "this board has no square e9"},
	{chess, "", "i2e4", "this board has no square i2"},
	{free60, "", "K@f1,P@e1", "this board has no square f1"},
	{free60, "", "K@e1,P@f1", "this board has no square f1"},
	{heaven, "", "c2a1", "this board has no square a1"},
}

func TestAcceptedMoveText(t *testing.T) {
	for _, c := range acceptedMoves {
		m, err := movegen.ParseMove(c.rules, setUp(t, c.rules, c.fen).Position(), c.text)
		assert.NoError(t, err, c.text)
		assert.Equal(t, c.want, movegen.FormatMove(c.rules, m))
	}
}

func TestRefusedMoveText(t *testing.T) {
	for _, c := range refusedMoves {
		m, err := movegen.ParseMove(c.rules, setUp(t, c.rules, c.fen).Position(), c.text)
		assert.ErrorContains(t, err, c.want, c.text)
		assert.Equal(t, board.NoMove, m)
	}
}

func TestTextThatIsNoMove(t *testing.T) {
	for _, text := range []string{
		"", "@", "e4", "Nf3", "O-O", "e2-e4", "e2e4x", "e2e4 ", "X@e4", "N@f3z", "(none)", "♘f3", "\xff\xfe\xfd\xfc",
		"e2e4,", ",N@f3", "e2e4,e7e5", "e2e4,P@e3d", "0000,N@f3", "a1a2,@a1,@a2", strings.Repeat("e2e4", 1000),
	} {
		for _, r := range variants {
			_, err := movegen.ParseMove(r, movegen.NewGame(r).Position(), strings.ReplaceAll(text, "e2e4", "c2c3"))
			assert.Error(t, err, "%s: %q", r.Name(), text)
		}
		_, err := movegen.ParseMove(creation, movegen.NewGame(creation).Position(), text)
		assert.ErrorIs(t, err, notation.ErrNotMoveText, "%q", text)
	}
}

func TestNoMoveHasText(t *testing.T) {
	assert.Equal(t, "(none)", movegen.FormatMove(chess, board.NoMove))
}
