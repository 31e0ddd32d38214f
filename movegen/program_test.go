package movegen_test

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/base/spec"
	"conjure/internal/cli"
	"conjure/internal/web"
	"conjure/movegen"
	"conjure/movegen/pgn"
)

// These tests take the table through the whole program. They are here because
// only this package's test binary has the game of throne_test.go.

// asEngine is set for the engines of a match, which are this test binary again.
const asEngine = "CONJURE_TEST_AS_ENGINE"

func TestMain(m *testing.M) {
	if os.Getenv(asEngine) != "" {
		os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}
	m.Run()
}

// conjure runs a command line that must succeed, and returns its output.
func conjure(t *testing.T, input string, args ...string) string {
	t.Helper()
	var out, complaints strings.Builder
	require.Zero(t, cli.Run(args, strings.NewReader(input), &out, &complaints), "%v: %s", args, &complaints)
	return out.String()
}

// serveBoard starts the board, and returns a function that asks a route: by POST if there is a body.
func serveBoard(t *testing.T) func(route, body string) string {
	t.Helper()
	server, err := web.Listen(t.Context(), "127.0.0.1:0", movegen.Chess())
	require.NoError(t, err)
	served := make(chan error)
	go func() { served <- server.Serve(t.Context()) }()
	t.Cleanup(func() { assert.NoError(t, <-served) })
	return func(route, body string) string {
		method := http.MethodGet
		if body != "" {
			method = http.MethodPost
		}
		request, err := http.NewRequestWithContext(t.Context(), method, server.URL()+route, strings.NewReader(body))
		require.NoError(t, err)
		request.Header.Set("Content-Type", "application/json")
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		defer response.Body.Close()
		answer, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		require.Equal(t, http.StatusOK, response.StatusCode, "%s: %s", route, answer)
		return string(answer)
	}
}

func TestEveryDescriptionIsComplete(t *testing.T) {
	theme, owners := serveBoard(t)("css/theme.css", ""), map[string]string{}
	for _, r := range movegen.Variants() {
		t.Run(r.Name(), func(t *testing.T) {
			sheet := spec.Of(r)
			for _, name := range append([]string{sheet.Names.UCI, sheet.Names.Title, sheet.Names.XBoard}, sheet.Names.PGN...) {
				require.NotEmpty(t, name)
				require.Contains(t, []string{"", r.Name()}, owners[strings.ToLower(name)], "%s is taken", name)
				owners[strings.ToLower(name)] = r.Name()
			}
			assert.NotEmpty(t, sheet.Board.Primer)
			assert.Contains(t, theme, `[data-palette="`+sheet.Board.Palette+`"]`)
			assert.Positive(t, sheet.Bench.Depth)
			assert.Positive(t, sheet.Bench.PerftDepth)
			assert.NotEmpty(t, sheet.Bench.Positions)
			for _, fen := range sheet.Bench.Positions {
				game, err := movegen.NewGameFromFEN(r, fen)
				require.NoError(t, err)
				assert.False(t, game.Result().Over(), fen)
			}
			// A search needs the network and the parameters.
			assert.Contains(t, conjure(t, "setoption name UCI_Variant value "+r.Name()+"\ngo depth 2\n"), "\nbestmove ")
		})
	}
}

// throneInOne is lost for White in chess, but the king is one step from e8.
const throneInOne = "8/3K4/8/8/8/8/qq6/k7 w - - 0 1"

func TestTheSeventhGameIsPlayedInBothProtocols(t *testing.T) {
	answer := conjure(t, "uci\nsetoption name UCI_Variant value throne\nposition fen "+throneInOne+"\ngo depth 4\n")
	assert.Contains(t, answer, " var throne")
	assert.Contains(t, answer, " score mate 1 ")
	assert.Contains(t, answer, "bestmove d7e8")

	answer = conjure(t, "xboard\nprotover 2\nnew\nvariant throne\nforce\nsetboard "+throneInOne+"\nsd 4\ngo\n")
	assert.Regexp(t, `variants="[^"]*,throne"`, answer)
	assert.Contains(t, answer, "\nsetup ")
	assert.Contains(t, answer, "\nmove d7e8\n1-0 {")
}

func TestTheSeventhGamePlaysAMatchThatIsSavedAsPGN(t *testing.T) {
	t.Setenv(asEngine, "1")
	path := filepath.Join(t.TempDir(), "throne.pgn")
	conjure(t, "", "match", "--variant", "throne", "--games", "4", "--pgn", path, "--engine", "name=deep depth=4", "--engine", "name=flat depth=1")
	assert.Contains(t, conjure(t, "", "rate", path), "deep")

	saved, err := os.Open(path)
	require.NoError(t, err)
	defer saved.Close()
	var reasons []movegen.Reason
	for game, err := range pgn.Read(saved, nil) {
		require.NoError(t, err)
		assert.Equal(t, "throne", game.Rules().Name())
		end := game.End().Game().Result()
		assert.Equal(t, end.Score(), game.Tag("Result"))
		reasons = append(reasons, end.Reason())
	}
	assert.Len(t, reasons, 4)
	assert.Contains(t, reasons, movegen.Goal)
}

func TestTheSeventhGameIsShownByTheBoard(t *testing.T) {
	ask := serveBoard(t)
	type game struct {
		Name, Title string
		Squares     json.RawMessage
	}
	var setup struct{ Games []game }
	require.NoError(t, json.Unmarshal([]byte(ask("api/setup", "")), &setup))
	at := slices.IndexFunc(setup.Games, func(g game) bool { return g.Name == "throne" })
	require.GreaterOrEqual(t, at, 0)
	assert.Equal(t, "Throne", setup.Games[at].Title)
	goals := regexp.MustCompile(`"(\w\d)"[^}]*"goal":true`).FindAllStringSubmatch(string(setup.Games[at].Squares), -1)
	require.Len(t, goals, 2)
	assert.ElementsMatch(t, []string{"e1", "e8"}, []string{goals[0][1], goals[1][1]})

	const position = `{"variant": "throne", "fen": "` + throneInOne + `", `
	assert.Contains(t, ask("api/move", position+`"move": "Ke8"}`), `"move":"d7e8"`)
	assert.Contains(t, ask("api/search", position+`"milliseconds": 50}`), `"best":{"text":"d7e8","san":"Ke8#"`)
	assert.Contains(t, ask("api/position", position+`"moves": ["d7e8"]}`), `"score":"1-0","reason":"goal"`)
	saved := ask("api/pgn/write", position+`"moves": ["d7e8"]}`)
	assert.Contains(t, saved, "1. Ke8# 1-0")
	assert.Contains(t, ask("api/pgn/read", saved), `"variant":"throne"`)
}
