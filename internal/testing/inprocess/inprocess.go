// Package inprocess runs the whole program within a test binary, which may know
// games that the executable does not.
package inprocess

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/cli"
	"conjure/internal/web"
	"conjure/movegen"
)

// Conjure runs a command line that must succeed, and returns its output.
func Conjure(t *testing.T, input string, args ...string) string {
	t.Helper()
	var out, complaints strings.Builder
	require.Zero(t, cli.Run(args, strings.NewReader(input), &out, &complaints), "%v: %s", args, &complaints)
	return out.String()
}

// Board starts the board, and returns a function that asks a route such as
// "GET /api/setup", which must succeed.
func Board(t *testing.T) func(route, body string) string {
	t.Helper()
	server, err := web.Listen(t.Context(), "127.0.0.1:0", movegen.Chess())
	require.NoError(t, err)
	served := make(chan error)
	go func() { served <- server.Serve(t.Context()) }()
	t.Cleanup(func() { assert.NoError(t, <-served) })
	return func(route, body string) string {
		method, path, _ := strings.Cut(route, " /")
		request, err := http.NewRequestWithContext(t.Context(), method, server.URL()+path, strings.NewReader(body))
		require.NoError(t, err)
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		answer, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		require.Equal(t, http.StatusOK, response.StatusCode, "%s: %s", route, answer)
		return string(answer)
	}
}
