package web

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/study/puzzle"
	"conjure/internal/testing/testenv"
	"conjure/movegen"
)

// TestBrowser plays by real clicks and keys. Where the engine takes part,
// nothing depends on the move that it picks.
func TestBrowser(t *testing.T) {
	t.Parallel()
	runScenarios(t, []scenario{
		{"creation", movegen.Creation(), playCreation},
		{"summons", movegen.ChessFree60(), playSummons},
		{"heaven", movegen.Heaven(), playHeaven},
		{"whole game", movegen.Chess(), playWholeGame},
		{"PGN", movegen.Creation(), saveAndOpenPGN},
		{"engine", testenv.Game("chessfree60-6x6"), playTheEngine},
		{"puzzles", movegen.Heaven(), solvePuzzles},
		{"derived game", movegen.Chess(), openADerivedGame},
		{"phone", movegen.Creation(), playOnAPhone},
	})
}

func playCreation(b tab) {
	b.touch("home-g1")
	b.expectCount(".target", 4)
	b.touch("g4")
	b.expect("#prompt.alarm", "g4")
	b.play("home-f1 c4", "B@c4")
	b.play("home-e8 e8", "K@e8")
	b.play("c4 f7", "Bf7")
	b.play("home-f7 f7", "P@xf7")
	b.play("home-d1 d1", "Q@d1")
	b.play("home-a7 a6", "P@a6")
	b.expect("#detail", "king is due")
	b.play("e2", "K@e2")

	b.setFEN("8/8/5K2/8/8/8/8/k7[6n1/8/8/8] w")
	b.expect("#detail", "Check from the g8 knight in reserve")
	b.expectCount(`.mark.checker[data-at="home-g8"]`, 1)
}

func playSummons(b tab) {
	b.play("c1 b2", "K@c1,P@b2")
	b.expectCount(".facing", 2)
	b.setFEN("4k/1P3/5/5/2K2[QRBNPPPqrbnppp] w")
	b.touch("b4 b5")
	b.expectCount(".ghost", 5)
	b.click("[data-kind=knight]")
	b.touch("c3")
	b.expect("#prompt.alarm", "next to the king")
	b.play("c2", "b5,N@c2")

	b.click("#undo")
	b.expectMoves("b5,N@c2~")
	b.touch("b4 b5")
	b.click("#decline")
	b.expectMove("b5")
	b.expect("#fen", "[QRBNPPPq")

	b.setFEN("5/1P2k/4p/5/2K2[] w")
	b.touch("b4 b5")
	b.expectCount("#choices .kind", 3)
	b.expectCount("#choices [data-kind=rook]:first-child", 1)
	b.click("[data-kind=rook]")
	b.expectMove("b5=R")
}

func playHeaven(b tab) {
	b.setFEN("***k***/**3**/*5*/7/7/1R5/*5*/**3**/***K***[P] w")
	b.expectCount(".stranded", 3)
	b.play("hand-white-pawn d4", "P@d4")
	b.expect("#detail", "Black has no move and must pass")
	b.click("#pass")
	b.expect("#detail", "Black had no move and passed")
	b.touch("d4")
	b.expectCount(`.mark.lender[data-at="b4"]`, 1)
	b.expectCount(`[data-piece="d4"] .power`, 1)
	b.touch("d9")
	b.expect("#headline", "White wins by reaching the goalfield")
	b.expect("#result", "1-0")
}

func solvePuzzles(b tab) {
	b.click("#puzzles")
	b.expect("#puzzle-title", "Puzzle 1 of 40")
	number := 1
	for _, p := range puzzle.Samples(movegen.Heaven()) {
		if p.MateIn == 1 {
			number++
			b.click("#next-puzzle")
			b.expect("#puzzle-title", fmt.Sprint("Puzzle ", number))
		}
	}
	b.expect("#headline", "wins in 2 moves.")
	b.showLibrary(0)
	b.do(chromedp.KeyEvent(kb.Escape))
	b.click("#reveal")
	b.expect("#prompt", "Go on from here.")
	b.click("#reveal")
	b.expect("#puzzle-title", fmt.Sprint("Puzzle ", number, " of 40: solved"))
	b.expect("#headline", "wins by reaching the goalfield")

	b.upload("#puzzle-file", "mine.epd", "7k/8/8/8/8/8/R7/1R2K3 w - - dm 2; id \"<b>ladder\"; variant chess;\nnonsense bm e4;")
	b.expect("#puzzle-name", "<b>ladder")
	b.expect("#notice", "Line 2")
	b.touch("e1 e2")
	b.expect("#prompt.alarm", "That is not the move.")
	b.touch("b1 b7")
	b.expectMoves("Rb7 Kg8")
	b.reload()
	b.play("a2 a8", "Ra8#")
	b.expect("#puzzle-title", "Puzzle 1 of 1: solved")
}

// openADerivedGame has no variants file: the game brings its own rules, and keeps them through a reload.
func openADerivedGame(b tab) {
	b.openPGN("five.pgn", `[VariantDefinition "five:chessfree60; pawns = 5"] 1. K@c1,P@b2 K@e5,P@e4 2. b3 Kd5 3. b4 e3 *`)
	b.expect("#changes", "What differs from ChessFree60The set-up pawn is an extra one")
	b.reload()
	b.expectCount(`[data-place^="lineup-white"]`, 10)
	b.touch("b4 b5")
	b.play("c2", "b5,P@c2")
	assert.Contains(b.t, b.savePGN(), `[VariantDefinition "five:chessfree60; pawns = 5"]`)
	b.openEditor()
	b.expect("#draft-fields", "10: king, queen, rook, bishop, knight, 5 pawns")
	b.click("#draft-cancel")
	b.click("#puzzles")
	b.expect("#notice", "No puzzles come with five.")
}

// playWholeGame makes each move in another way.
func playWholeGame(b tab) {
	b.do(chromedp.DragAndDrop(place("f2"), place("f3")))
	b.expectMove("f3")
	b.enter("#move-text", "e5")
	b.expectMove("e5")
	b.do(chromedp.Focus(place("a1")), chromedp.KeyEvent(strings.Repeat(kb.ArrowRight, 6)+kb.ArrowUp+kb.Enter+kb.ArrowUp+kb.ArrowUp+kb.Enter))
	b.expectMove("g4")
	b.click("#flip")
	b.play("d8 h4", "Qh4#")
	b.expect("#headline", "Black wins by checkmate")

	b.do(chromedp.KeyEvent(kb.ArrowLeft + kb.ArrowLeft))
	b.expectMove("e5")
	b.reload()
	b.expectMove("e5")
	b.click("#last")
	b.expect("#result", "0-1")
}

func saveAndOpenPGN(b tab) {
	b.play("home-g1 f3", "N@f3")
	b.play("home-e8 d7", "K@d7")
	fen, saved := b.text("#fen"), b.savePGN()
	assert.Contains(b.t, saved, "1. N@f3 K@d7 *")

	b.newGame("both", "#variant=heaven")
	b.expect("#rules-title", "Heaven")
	const markup = "<img src=x onerror=alert(1)>"
	b.openPGN(markup+".pgn", saved+`[White "`+markup+`"] 1. e4 {`+markup+`} ({`+markup+`} 1. d4) 1-0`)
	b.expect("#fen", fen)
	b.expectMove("K@d7")

	b.clickText("#offers button", "Show them")
	b.expectCount("#games li", 2)
	b.clickText("#games b", markup)
	b.expect("#white-name", markup)
	b.expect("#moves i", markup)
	b.expect("#result", "1-0")
	b.newGame("both")
	b.expect("#notice", markup)
	b.expectCount("img", 2) // the logo, and the picture to share
}

func playTheEngine(b tab) {
	b.newGame("black")
	b.expectCount("#moves button", 1)
	b.click("#hint")
	b.expectCount(".arrow.hint", 1)
	b.enter("#move-text", strings.TrimSuffix(strings.TrimPrefix(b.text("#detail"), "Try "), "."))
	b.expectCount("#moves button", 3)
	b.click("#undo")
	b.expectCount("#moves .unplayed", 2)

	b.click("#analyse")
	b.expectCount("#lines button:not([hidden])", 3)
	b.expectCount("#arrows .arrow", 3)
	b.expectCount("#graph .area, #gauge[title]", 2)
}

func playOnAPhone(b tab) {
	b.do(chromedp.EmulateViewport(360, 740, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulatePortrait))
	b.await("document.documentElement.scrollWidth === 360")
	b.do(chromedp.Tap(place("home-e2")), chromedp.Tap(place("e4")))
	b.expectMove("P@e4")

	centre := func(name string) []*input.TouchPoint {
		box, err := chromedp.Run(b.ctx, chromedp.Dimensions(place(name)))
		require.NoError(b.t, err)
		return []*input.TouchPoint{{X: (box.Content[0] + box.Content[4]) / 2, Y: (box.Content[1] + box.Content[5]) / 2}}
	}
	for _, event := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: centre("home-g8")},
		{Type: "touchMove", TouchPoints: centre("g8")},
		{Type: "touchMove", TouchPoints: centre("f6")},
		{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		_, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, event)
		require.NoError(b.t, err)
	}
	b.expectMove("N@f6")
}
