package web

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/movegen"
)

func TestNothingIsChangedUnasked(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	chess := movegen.Chess()
	runScenarios(t, []scenario{
		{"controls stay where they are", chess, findControlsInPlace},
		{"a late hint", chess, outrunAHint},
		{"double clicks", chess, clickTwice},
		{"undo in a finished game", chess, undoInAFinishedGame},
		{"a dialog holds the game", chess, openADialogWhileWatching},
		{"pasting", movegen.Creation(), pasteOddTexts},
		{"comments", chess, writeComments},
		{"the editor", movegen.Creation(), slipInTheEditor},
		{"twins", chess, openAFileTwice},
		{"arrows and scores", chess, drawAndShare},
	})
}

func findControlsInPlace(b tab) {
	const controls = "#steps button, #playing button, #promote, #prune, #review, #board, #files button"
	before := b.boxes(controls)
	b.typeMoves("e4 e5 Nf3 Nc6")
	for button := range strings.FieldsSeq("#undo #undo #undo #forward #forward #hint #resign") {
		b.click(button)
		b.settle()
		assert.Equal(b.t, before, b.boxes(controls), button)
	}
	b.expectMoves("e4 e5~ Nf3~ Nc6~")
	b.clickText("#offers button", "Resign")
	b.click("#review")
	b.expect("#detail", "The review is done")
	assert.Equal(b.t, before, b.boxes(controls))
}

func outrunAHint(b tab) {
	b.typeMoves("e4")
	answer := b.holdSearches()
	b.click("#hint")
	b.click("#review")
	b.expect("#detail", "The review is done")
	answer()
	b.expectCount(".arrow.hint", 1)
	assert.Contains(b.t, b.text("#detail"), "The review is done")
}

func clickTwice(b tab) {
	b.openPGN("three.pgn", `[White "Ada"] 1. e4 * [White "Bo"] 1. d4 * [White "Cy"] 1. c4 *`)
	b.expectMoves("e4")
	b.showLibrary(3)
	b.doubleClick("#games li:nth-child(2) .delete")
	b.expect("#games .gone", "Bo")
	b.settle()
	b.expectCount("#games .delete", 2)
	b.doubleClick("dialog[open] .close")

	b.setFEN("7k/P7/8/8/8/8/8/K7 w")
	b.touch("a7")
	b.doubleClick(string(place("a8")))
	b.doubleClick("#choices [data-kind=rook]")
	b.expectMove("a8=R+")
	b.settle()
	b.expectCount("#prompt.alarm", 0)
	b.typeMoves("Kg7")
	b.doubleClick("#back")
	b.expectCount("#moves [aria-current]", 0)
}

func undoInAFinishedGame(b tab) {
	b.typeMoves("f3 e5 g4 Qh4#")
	b.clickText("#moves button", "e5")
	b.click("#undo")
	b.expectMove("f3")
	b.expectMoves("f3 e5 g4 Qh4#")
	b.expect("#result", "0-1")
}

func openADialogWhileWatching(b tab) {
	b.newGame("neither", "#timed")
	b.await(`document.querySelectorAll("#moves button").length >= 2`)
	b.click("#new-game")
	b.settle()
	fen, clocks := b.text("#fen"), b.text("#players")
	time.Sleep(enginePace + 200*time.Millisecond)
	assert.Equal(b.t, clocks, b.text("#players"))
	b.set("#mode", "both")
	b.click("#from-here")
	b.click("#start")
	b.expectMoves("")
	assert.Equal(b.t, strings.Fields(fen)[:4], strings.Fields(b.text("#fen"))[:4])
}

func pasteOddTexts(b tab) {
	b.pasteFEN("nonsense")
	b.expect("#prompt.alarm", "no position")
	b.pasteFEN("4k3/8/8/8/8/8/8/R3K3 b - - 0 1")
	b.expect("#notice", "looks like Chess")
	b.clickText("#offers button", "Open in Chess")
	b.pasteFEN("nonsense")
	b.expect("#prompt.alarm", "no position")
	b.play("e8 e7", "Ke7")
	b.expect("#fen", "8/4k3/")

	b.pasteFEN("1. e4 ; the king's pawn\ne5 2. Nf3 *")
	b.expectMoves("e4 e5 Nf3")
	b.newGame("white", "#variant=creation")
	b.upload("#puzzle-file", "mate.epd", "7k/8/6K1/8/8/8/8/R7 w - - dm 1;")
	b.clickText("#offers button", "Open in Chess")
	b.expect("#headline", "White wins in 1 move.")
	b.expect("#rules-title", "How to play Chess")

	b.newGame("white")
	b.setFEN("4k3/8/8/8/8/8/8/R3K3 b")
	b.expect("#headline", "Your move")
}

func writeComments(b tab) {
	b.openPGN("mate.pgn", "1. f3 e5 2. g4 Qh4# 0-1")
	b.clickText("#moves button", "g4")
	b.click("#annotation summary")
	b.click("#comment")
	b.do(chromedp.KeyEvent("a {b}"))
	evaluate[bool](b, `document.getElementById("review").click() ?? true`)
	b.expect("#detail", "The review is done")
	b.do(chromedp.KeyEvent(kb.Enter + "c"))
	evaluate[bool](b, `document.getElementById("share").click() ?? true`)
	b.expectCount("#share-dialog[open]", 1)
	b.followElsewhere(b.text("#game-link"))
	b.expectMove("g4??")
	b.expect("#comment", "a {b}\nc Blunder.")
}

func slipInTheEditor(b tab) {
	b.openEditor()
	b.click(`[data-tool="white king"]`)
	b.touch("e4")
	b.expect("#fen", "4K3/8/8/8[rnbqkbnr/pppppppp/PPPPPPPP/RNBQ1BNR]")
	b.click(`[data-tool="move"]`)
	for _, home := range []string{"home-d1", "home-e8"} {
		b.do(chromedp.DragAndDrop(place("e4"), place(home)))
		b.expect("#prompt.alarm", "stays where it is")
	}
	assert.Contains(b.t, b.savePGN(), `[FEN "8/8/8/8/4K3/`)
	b.click("#share")
	b.expectCount("#share-dialog[open]", 1)
	link := b.text("#game-link")
	b.do(chromedp.KeyEvent(kb.Escape))

	evaluate[bool](b, `{ const menu = document.getElementById("draft-variant"); menu.value = "heaven"; return menu.dispatchEvent(new Event("change")) }`)
	b.clickText("#offers button", "Set up Heaven")
	b.expect("#fen", "***k***")
	b.click("#draft-undo")
	b.expect("#fen", "4K3")
	b.followElsewhere(link)
	b.expect("#fen", "4K3")

	b.openPGN("long.pgn", `[VariantDefinition "plain:chess; castling = false"] [FEN "4k3/8/8/3pP3/8/8/8/4K3 w - - 96 80"] *`)
	b.expect("#fen", " 96 ")
	b.openEditor()
	b.set("#draft-passed", "d6")
	b.expect("#fen", "w - d6 0 80")
}

func openAFileTwice(b tab) {
	const file = `[Round "3"] [TimeControl "300+2"] [Termination "time forfeit"] [Result "1-0"] 1. e4 e5 1-0
		[White "Bad"] 1. e5 * [White "Worse"] 1. Ke2 *`
	b.openPGN("one.pgn", file)
	b.expect("#notice", "Game 2")
	b.expect("#notice", "Game 3")
	b.click("#review")
	b.expect("#detail", "The review is done")
	for _, text := range []string{file, b.savePGN()} {
		b.newGame("both")
		b.openPGN("one.pgn", text)
		b.expectMoves("e4 e5")
	}
	b.showLibrary(1)
	b.expect("#games small", "1-0 · time forfeit · round 3 · 5 min +2 s")
}

func drawAndShare(b tab) {
	b.openPGN("match.pgn", "1. e4 $146 {+0.27/2 0.000s} e5 {-M4/9 0.1s, hm [%cal Gg1f3,Rd1h5] [%csl Yf7]} (1... c5 2. Nf3) *")
	b.expectCount("#arrows .arrow", 2)
	b.expectCount("#arrows .circled.drawn-Y", 1)
	assert.Equal(b.t, "1e4 Ne5hm1… c52. Nf3", b.text("#moves"))
	b.expectCount(`[data-score="+0.27"], [data-score="+M4"]`, 2)
	b.rightDrag("g1", "f3")
	b.rightDrag("d4", "d4")
	b.expectCount("#arrows .circled", 2)
	assert.Contains(b.t, b.savePGN(), "{-M4/9 0.1s, hm [%csl Yf7,Gd4] [%cal Rd1h5]}")

	b.clickText("#moves button", "c5")
	b.click("#share")
	b.expectCount("#share-dialog[open]", 1)
	b.followElsewhere(b.text("#game-link"))
	b.expectMove("1… c5")
}

func TestResultsAreRight(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	chess := movegen.Chess()
	runScenarios(t, []scenario{
		{"hard and wrong puzzles", chess, tryOddPuzzles},
		{"a position that is over", chess, playFromStalemate},
		{"a move after the flag", chess, moveAfterTheFlag},
		{"time is not refunded", chess, keepTheTimeUsed},
		{"draw offers", chess, offerDraws},
		{"moving while the engine thinks", chess, moveWhileTheEngineThinks},
		{"a typed crossing", movegen.ChessFree60(), typeACrossing},
		{"taking over", chess, takeOver},
	})
}

func tryOddPuzzles(b tab) {
	b.upload("#puzzle-file", "odd.epd", "8/8/8/8/8/2k5/1R6/K7 w - - dm 16;\n7k/8/8/8/8/8/R7/1R2K3 w - - bm Ra7; dm 1;\n7k/8/6K1/8/8/8/8/R7 w - - dm 1;")
	b.expect("#headline", "wins in 16")
	b.touch("b2 b1")
	b.expect("#detail", "Checking")
	b.settle()
	assert.Regexp(b.t, "cannot tell|Right", b.text("#detail"))
	b.reload()
	b.click("#next-puzzle")
	b.expect("#puzzle-title", "2 of 3")
	b.touch("a2 a7")
	b.expect("#prompt.alarm", "The puzzle is wrong")

	b.click("#next-puzzle")
	b.expect("#puzzle-title", "3 of 3")
	b.click("#reveal")
	b.expect("#puzzle-title", "solved")
	b.click("#undo")
	b.expect("#headline", "wins in 1")
	b.touch("a1 a2")
	b.expect("#prompt.alarm", "That is not the move")
	assert.Equal(b.t, "Puzzle 3 of 3", b.text("#puzzle-title"))
}

func playFromStalemate(b tab) {
	b.setFEN("7k/5Q2/6K1/8/8/8/8/8 b")
	b.expect("#result", "Drawn by stalemate")
	b.expectCount("#resign:disabled, #draw:disabled", 2)
	assert.Contains(b.t, b.savePGN(), `[Result "1/2-1/2"]`)
}

func moveAfterTheFlag(b tab) {
	b.newGame("both", "#timed", "#minutes=0.05", "#increment=0")
	b.typeMoves("e4")
	release := b.hold("e7", "e5")
	b.expect("#headline", "White wins on time")
	release()
	b.settle()
	b.expectMoves("e4")
	b.expect("#black-clock", "0:00.0")
}

func keepTheTimeUsed(b tab) {
	b.newGame("both", "#timed", "#minutes=0.5", "#increment=0")
	b.typeMoves("e4 e5 Nf3")
	seconds := func() (left float64) {
		b.settle()
		_, err := fmt.Sscanf(b.text("#black-clock"), "0:%f", &left)
		require.NoError(b.t, err)
		return left
	}
	for _, act := range []func(){
		func() { b.click("#undo"); b.click("#undo") },
		func() {
			url := evaluate[string](b, `{ addEventListener("pagehide", () => sessionStorage.clear()); return location.href }`)
			b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(url))
			b.clickText("#offers button", "Open it")
			b.click("#pause")
		},
		func() { b.click("#resign"); b.clickText("#offers button", "Resign") },
	} {
		before := seconds()
		b.await(fmt.Sprintf(`Number(%s.slice(2)) < %f`, textOf("#black-clock"), before-1))
		act()
		assert.Less(b.t, seconds(), before)
	}
}

func TestTheClockStopsWithTheServer(t *testing.T) {
	t.Parallel()
	server, err := Listen(t.Context(), "127.0.0.1:0", movegen.Chess())
	require.NoError(t, err)
	var gone atomic.Bool
	routes := server.handler
	server.handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if gone.Load() {
			panic(http.ErrAbortHandler)
		}
		routes.ServeHTTP(w, r)
	})
	b := openTab(startBrowser(t), t, serveUntilTheEnd(t, server))
	b.newGame("both", "#timed")
	b.typeMoves("e4")
	b.expectCount("#black-clock.running", 1)
	gone.Store(true)
	b.expect("#prompt.alarm", "does not answer")
	b.expectCount(".running", 0)
	gone.Store(false)
	b.expectCount("#black-clock.running", 1)
	b.expectCount("#prompt.alarm", 0)
}

func offerDraws(b tab) {
	b.typeMoves("f3 e5 g4")
	b.click("#draw")
	b.expect("#notice", "offers a draw")
	b.play("d8 h4", "Qh4#")
	b.expectCount("#notice[hidden]", 1)

	b.newGame("white")
	b.setFEN("4k3/4p3/8/8/8/8/4P3/R3K3 w - - 0 32")
	b.click("#draw")
	b.expect("#headline", "Drawn by agreement")
}

// moveWhileTheEngineThinks gives the engine positions with one legal move.
func moveWhileTheEngineThinks(b tab) {
	b.newGame("white")
	b.setFEN("7k/8/5K2/8/8/8/P7/6R1 w")
	answer := b.holdSearches()
	b.play("a2 a3", "a3")
	release := b.hold("a3", "a4")
	answer()
	b.expectMove("Kh7")
	answer = b.holdSearches()
	release()
	b.expectMove("a4")

	b.setFEN("7k/8/5K2/8/8/8/P7/6R1 w")
	b.typeMoves("a3 Rg2")
	b.expect("#detail", "Your next move is set")
	answer()
	b.expect("#moves button:nth-of-type(3)", "Rg2")

	b.setFEN("1r5k/6pp/8/8/8/8/3R4/K2R4 w")
	answer = b.holdSearches()
	b.play("d2 d8", "Rd8+")
	b.touch("d1 d8")
	b.expectCount(".premove", 2)
	answer()
	b.expectMoves("Rd8+ Rxd8 Rxd8#")
}

func typeACrossing(b tab) {
	b.setFEN("4k/1P3/5/5/2K2[QRBNPPPqrbnppp] w")
	b.typeMoves("b5")
	b.expect("#headline", "Place the")
	b.expectMoves("")
	b.typeMoves("b5")
	b.expectMoves("b5")
}

func takeOver(b tab) {
	b.newGame("neither")
	b.await(`document.querySelectorAll("#moves button").length >= 2`)
	b.click("#take-over")
	b.settle()
	moves := b.text("#moves")
	b.clickText("#offers button", "Play Black")
	b.expect("#headline", "Your move")
	b.expect("#moves", moves)
	assert.Contains(b.t, b.savePGN(), `[White "Conjure, level 3"] [Black "Conjure, level 3, then Player"]`)
	b.showLibrary(1)
}
