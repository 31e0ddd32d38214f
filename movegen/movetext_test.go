package movegen

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"conjure/board"
)

const (
	// twoCapturers has two reserve pawns that can capture on e3.
	twoCapturers = "4k3/8/8/8/8/4n3/8/4K3[8/8/3P1P2/8] w"
	aboutToQueen = "k7/4P3/8/8/8/8/8/4K3 w"
	aboutToCross = "4k/1P2p/5/5/2K2[QRBNPPPq] w"
)

type moveTextCase struct {
	rules           Rules
	fen, text, want string
}

// acceptedMoves pairs text with its canonical form.
var acceptedMoves = []moveTextCase{
	{Chess(), "", "E2E4", "e2e4"},
	{Chess(), aboutToQueen, "e7e8Q", "e7e8q"},
	{Chess(), rooks + " w KQ", "e1c1", "e1c1"},
	{Creation(), "", "n@f3", "N@f3"},
	{Creation(), "", "b@B2", "B@b2"},
	{Creation(), "", "@e4", "P@e4"},
	{Creation(), "", "P@e4e", "P@e4"},
	{Creation(), twoCapturers, "p@E3F", "P@e3f"},
	{Creation(), twoCapturers, "@e3d", "P@e3d"},
	{Creation(), "4k3/8/8/8/8/4n3/8/4K3[8/8/3P4/8] w", "P@e3", "P@e3d"},
	{Creation(), stuckLoneKing, "@@@@", "0000"},
	{ChessFree60(), "", "k@c1,@b2", "K@c1,P@b2"},
	{ChessFree60(), aboutToCross, "B4B5,n@c2", "b4b5,N@c2"},
	{Heaven(), emptyHeaven, "@@@@", "0000"},
	{Heaven(), emptyHeaven + "[P]", "@d5", "P@d5"},
	{Heaven(), emptyHeaven + "[k] b", "k@d8", "K@d8"},
}

// refusedMoves pairs text with a part of its error.
var refusedMoves = []moveTextCase{
	{Creation(), twoCapturers, "P@e3", "two pawns can capture there; write P@e3"},
	{Chess(), "", "e2e9", "this board has no square e9"},
	{Chess(), "", "i2e4", "this board has no square i2"},
	{ChessFree60(), "", "K@f1,P@e1", "this board has no square f1"},
	{ChessFree60(), "", "K@e1,P@f1", "this board has no square f1"},
	{Heaven(), "", "c2a1", "this board has no square a1"},
}

func TestAcceptedMoveText(t *testing.T) {
	for _, c := range acceptedMoves {
		m, err := ParseMove(c.rules, setUp(t, c.rules, c.fen).Position(), c.text)
		assert.NoError(t, err, c.text)
		assert.Equal(t, c.want, FormatMove(c.rules, m))
	}
}

func TestRefusedMoveText(t *testing.T) {
	for _, c := range refusedMoves {
		m, err := ParseMove(c.rules, setUp(t, c.rules, c.fen).Position(), c.text)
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
			_, err := ParseMove(r, NewGame(r).Position(), strings.ReplaceAll(text, "e2e4", "c2c3"))
			assert.Error(t, err, "%s: %q", r.Name(), text)
		}
		_, err := ParseMove(Creation(), NewGame(Creation()).Position(), text)
		assert.ErrorIs(t, err, errNotMoveText, "%q", text)
	}
}

func TestNoMoveHasText(t *testing.T) { assert.Equal(t, "(none)", FormatMove(Chess(), board.NoMove)) }
