package web

import (
	"fmt"
	"os"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// released returns a file that the page of a release has written.
func (b tab) released(name string) string {
	b.t.Helper()
	text, err := os.ReadFile("../testing/release/testdata/ea3221a/" + name)
	require.NoError(b.t, err)
	return string(text)
}

// wordsOf returns PGN without its line ends, at which a comment may be closed and opened again.
func wordsOf(text string) []string { return strings.Fields(strings.ReplaceAll(text, "}\n{", " ")) }

// shownPGN returns the game on the board as the page would save it.
func (b tab) shownPGN() string {
	b.t.Helper()
	b.settle()
	return evaluate[string](b, `(await load("api")).writeGames([(await load("sheet")).toTree((await load("state")).state.sheet)])`)
}

func openAReleasedLibrary(b tab) {
	// The records go in as the release put them, and not through today's page.
	evaluate[bool](b, fmt.Sprintf(`new Promise((resolve, reject) => {
		indexedDB.deleteDatabase("conjure");
		const request = indexedDB.open("conjure", 1);
		request.onupgradeneeded = () => {
			const store = request.result.createObjectStore("games", { keyPath: "id" });
			for (const record of %s) store.put(record);
		};
		request.onsuccess = () => resolve(request.result.close() ?? true);
		request.onerror = () => reject(request.error);
	})`, b.released("library.json")))
	b.reload()
	b.showLibrary(4)
	assert.Equal(b.t, wordsOf(b.released("library.pgn")), wordsOf(b.download("#export-all")))
	b.clickText("#games .open", "A study")
	b.expect("#moves", "Schön")
}

func followReleasedLinks(b tab) {
	address, links := evaluate[string](b, "location.href"), strings.Fields(b.released("links.txt"))
	follow := func(link string) {
		b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(address+link))
	}
	follow(links[0])
	b.expect("#white-name", "Zoë")
	assert.Equal(b.t, wordsOf(b.released("links.pgn")), wordsOf(b.shownPGN()))
	follow(links[1])
	b.expectMoves("")
	b.expect("#fen", "***k***/**pp1**/*1bnp1*/7/7/7/*1NR2*/**PPP**/***K***[Rb] w - - 0 2")
	assert.Contains(b.t, b.shownPGN(), "strict:heaven; stuck = loss")
}
