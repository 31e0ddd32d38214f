package protocol

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestUCIRefusesALongLine(t *testing.T) {
	for start, want := range map[string]string{
		"":                        "error Fen:",
		"quit":                    "error Fen:",
		"go depth 1":              "error bestmove Fen:",
		"go perft 1":              "error Nodes Fen:",
		"position startpos moves": "error error",
	} {
		answer := runUCIFrom(t, io.MultiReader(strings.NewReader(start), repeated(" e2e4", 16<<20/4), strings.NewReader("\nd\n")))
		assert.Equal(t, want, answer.outline(), start)
		assert.Contains(t, answer[0], "longer than 16 MiB")
	}
}

func TestServeReportsFailingStreams(t *testing.T) {
	broken := errors.New("the cable is out")
	assert.ErrorIs(t, Serve(iotest.ErrReader(broken), io.Discard), broken)

	for cause, want := range map[error]error{broken: broken, io.ErrClosedPipe: nil} {
		in, keptOpen := io.Pipe()
		reader, out := io.Pipe()
		reader.CloseWithError(cause)
		assert.ErrorIs(t, Serve(io.MultiReader(strings.NewReader("go infinite\n"), in), out), want)
		require.NoError(t, keptOpen.Close())
	}
}

// serveOverPipes starts ServeContext. In a bubble, the test fails if a goroutine outlives it.
func serveOverPipes(ctx context.Context) (*io.PipeWriter, *io.PipeReader, <-chan error) {
	commands, in := io.Pipe()
	out, answers := io.Pipe()
	served := make(chan error, 1)
	go func() { served <- ServeContext(ctx, commands, answers) }()
	return in, out, served
}

func TestServeContextLeavesNothingBehind(t *testing.T) {
	for name, c := range map[string]struct{ script, awaited string }{
		"before a command": {},
		"idle":             {"isready\n", "readyok"},
		"searching":        {"setoption name Threads value 3\ngo infinite\n", "info depth 3"},
		"counting":         {"isready\ngo perft 12\n", "readyok"},
		"analysing":        {"xboard\nnew\npost\nanalyze\n", "3 "},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				in, out, served := serveOverPipes(ctx)
				go func() { _, _ = io.WriteString(in, c.script) }()
				for lines := bufio.NewScanner(out); !strings.HasPrefix(lines.Text(), c.awaited); {
					require.True(t, lines.Scan())
				}
				go func() { _, _ = io.Copy(io.Discard, out) }()
				cancel()
				require.ErrorIs(t, <-served, context.Canceled)
				_, err := io.WriteString(in, "isready\n")
				require.ErrorIs(t, err, io.ErrClosedPipe, "the input is closed")
				require.NoError(t, out.Close())
			})
		})
	}
}

// This runs on the real clock: a bubble's stands still while a goroutine waits for a mutex.
func TestServeContextEndsAStuckWrite(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	out, answers := io.Pipe()
	go func() {
		_, _ = out.Read(make([]byte, 1))
		cancel()
	}()
	require.ErrorIs(t, ServeContext(ctx, io.NopCloser(strings.NewReader("uci\n")), answers), context.Canceled)
	_, err := answers.Write(nil)
	require.ErrorIs(t, err, io.ErrClosedPipe, "the output is closed")
}

func TestServeContextReleasesItsReaderAfterQuit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in, _, served := serveOverPipes(t.Context())
		_, err := io.WriteString(in, "quit\n")
		require.NoError(t, err)
		require.NoError(t, <-served)
	})
}

func TestServeContextAnswersNothingUnderAnEndedContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var out strings.Builder
	require.ErrorIs(t, ServeContext(ctx, io.NopCloser(strings.NewReader("uci\n")), &out), context.Canceled)
	assert.Empty(t, out.String())
}
