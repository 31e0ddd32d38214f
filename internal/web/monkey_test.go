package web

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/movegen"
)

// lineOf is JavaScript that names a node by its game's start and the moves to it.
const lineOf = `(({ variant, fen, nodes }, id) => { const moves = []; for (; id; id = nodes[id].parent) moves.unshift(nodes[id].move);
	return [variant, fen, ...moves].join(" ") })`

// monkey does what a restless user would, and notes every move that it makes or sees.
type monkey struct {
	tab
	random     *rand.Rand
	made, seen map[string]bool
}

// press clicks on one of the elements that can be seen, without waiting for one.
func (m monkey) press(selector string) {
	evaluate[bool](m.tab, fmt.Sprintf(`{ const found = [...document.querySelectorAll(%q)].filter((e) => e.checkVisibility());
		found[%d %% found.length]?.click(); return true }`, selector, m.random.IntN(1000)))
}

func (m monkey) move() {
	m.made[evaluate[string](m.tab, fmt.Sprintf(`{ const { state } = await load("state"); const { moves } = state.view;
		const move = moves[%d %% moves.length]?.text; document.getElementById("move-text").value = move ?? "";
		document.getElementById("move-form").requestSubmit(); return %s(state.sheet, state.cursor) + " " + move }`, m.random.IntN(1000), lineOf))] = true
}

func (m monkey) startGame() {
	variants := movegen.Variants()
	m.press("#new-game")
	m.set("#variant", variants[m.random.IntN(len(variants))].Name())
	m.set("#mode", []string{"white", "black", "both", "neither"}[m.random.IntN(4)])
	if m.random.IntN(3) == 0 {
		m.press("#from-here, #timed")
	}
	m.press("#start")
}

func (m monkey) visitLibrary() {
	m.press("#library")
	m.expectCount("#library-dialog[open]", 1)
	if m.random.IntN(3) == 0 && m.text("#games") != "" {
		m.press("#games .delete")
		m.expect("#library-news", "is deleted")
		m.press("#undelete")
		m.expect("#library-news", "is back")
	}
	m.press("#games .open")
	m.press("dialog .close")
}

func (m monkey) act() {
	switch n := m.random.IntN(100); {
	case n < 40:
		m.move()
	case n < 55:
		m.press("#moves button, #first, #back, #forward, #last")
	case n < 66:
		m.press("#undo, #redo")
	case n < 78:
		m.press("#pause, #promote, #flip, #hint, #offers button, #resign, #draw, #set-fen, #glyphs button")
	case n < 81:
		m.press("#edit")
		m.settle()
		m.press("#draft-cancel, #draft-done")
		m.expectCount("#editor[hidden]", 1)
	case n < 86:
		m.startGame()
	case n < 91:
		m.visitLibrary()
	case n < 95:
		m.reload()
	default:
		time.Sleep(enginePace * 2 / 3)
	}
}

func (m monkey) look() {
	for _, line := range evaluate[[]string](m.tab, `{ const { state } = await load("state");
		return [...document.querySelectorAll("[data-node]")].map(({ dataset }) => `+lineOf+`(state.sheet, Number(dataset.node))) }`) {
		m.seen[line] = true
	}
}

func TestRandomUseLosesNoMove(t *testing.T) {
	t.Parallel()
	actions := 400
	if testing.Short() {
		actions = 150
	}
	m := monkey{openTab(startBrowser(t), t, serveAnew(t, movegen.Chess())), rand.New(rand.NewPCG(1, 2)), map[string]bool{}, map[string]bool{}}
	// On a busy machine fewer of the actions make a move, so it takes more of them to see enough.
	enough := actions / 8
	for i := 0; i < actions || len(m.seen) <= enough && i < 3*actions; i++ {
		if m.act(); m.random.IntN(4) > 0 { // else the next action comes while this one is under way
			m.settle()
		}
		m.look()
	}

	type move struct {
		Line             string
		ByEngine, InGame bool
	}
	m.reload()
	stored := evaluate[[]move](m.tab, `{ const [shelf, { turnAfter }, { isAttached }] = await Promise.all(["shelf", "sheet", "tree"].map(load));
		return (await shelf.list()).sheets.flatMap((sheet) => sheet.nodes.map(({ parent }, id) =>
			({ line: `+lineOf+`(sheet, id), byEngine: sheet.players[turnAfter(sheet, parent).color].engine, inGame: isAttached(sheet, id) })).slice(1)) }`)
	require.Greater(t, len(m.seen), enough)
	for line := range m.seen {
		assert.True(t, slices.ContainsFunc(stored, func(s move) bool { return s.InGame && s.Line == line }), "the library lacks %s", line)
	}
	engines := 0
	for _, s := range stored {
		if !m.made[s.Line] {
			engines++
			assert.True(t, s.ByEngine, "the engine has moved for a person in %s", s.Line)
		}
	}
	assert.Positive(t, engines)
}
