package uciclient

import (
	"context"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/testing/mockengine"
)

func TestMain(m *testing.M) {
	mockengine.Serve()
	m.Run()
}

func mockConfig(b mockengine.Behaviour) Config {
	return Config{Command: os.Args[0], Args: mockengine.Args(b)}
}

func startMock(t *testing.T, config Config) *Client {
	t.Helper()
	c, err := Start(t.Context(), config)
	require.NoError(t, err)
	t.Cleanup(c.Close)
	return c
}

func briefly(t *testing.T) context.Context {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	t.Cleanup(cancel)
	return ctx
}

func TestSession(t *testing.T) {
	var (
		mutex   sync.Mutex
		traffic []string
	)
	config := mockConfig(mockengine.Sound)
	config.Log = func(d Direction, line string) {
		mutex.Lock()
		defer mutex.Unlock()
		traffic = append(traffic, string(d)+line)
	}
	c, ctx := startMock(t, config), t.Context()
	assert.Equal(t, "Mock engine", c.Name())
	assert.ErrorContains(t, c.SetVariant(ctx, "creation"), "does not offer the variant creation")
	assert.ErrorContains(t, c.SetOption(ctx, "Hash", "1"), `no option "Hash" among [Skill Level, Ponder, UCI_Variant]`)
	assert.ErrorContains(t, c.SetOption(ctx, "Skill Level", "10"), "from 0 to 9")
	assert.ErrorContains(t, c.SetOption(ctx, "Ponder", "yes"), "true or false")
	assert.ErrorContains(t, c.Ready(ctx, "isready\nquit"), "more than one line")
	require.NoError(t, c.SetOption(ctx, "skill level", "9"))
	require.NoError(t, c.SetVariant(ctx, "heaven"))

	result, err := c.Search(ctx, Position{Moves: []string{"c3c7"}}, Limits{Depth: 3})
	require.NoError(t, err)
	assert.Equal(t, Info{3, 0, Score{Centipawns, 0}, 7, 2 * time.Millisecond}, result.Info)
	assert.Zero(t, c.CPUTime())
	c.Close()
	assert.Positive(t, c.CPUTime())
	assert.Subset(t, traffic, []string{">setoption name Skill Level value 9", ">position startpos moves c3c7", "<uciok", ">quit"})
}

func TestCrashIsReportedWithItsCause(t *testing.T) {
	c := startMock(t, mockConfig(mockengine.Crash))
	_, err := c.Search(t.Context(), Position{}, Limits{})
	assert.ErrorIs(t, err, ErrCrashed)
	assert.ErrorContains(t, err, "exit status 3: out of luck")
	assert.ErrorIs(t, c.Ready(t.Context()), ErrCrashed)
}

func TestNoEngineOutlastsTheContext(t *testing.T) {
	_, err := Start(briefly(t), mockConfig(mockengine.Mute))
	assert.ErrorIs(t, err, context.DeadlineExceeded)
	for _, b := range []mockengine.Behaviour{mockengine.Hang, mockengine.Babble} {
		c := startMock(t, mockConfig(b))
		_, err := c.Search(briefly(t), Position{}, Limits{})
		assert.ErrorIs(t, err, context.DeadlineExceeded, b)
	}
}

func TestWritingToAHungEngineEndsWithTheContext(t *testing.T) {
	c := startMock(t, mockConfig(mockengine.Hang))
	err := c.Ready(briefly(t), "position startpos", "go", strings.Repeat("x", 4<<20))
	assert.ErrorIs(t, err, context.DeadlineExceeded)
}

func TestMissingEngine(t *testing.T) {
	_, err := Start(t.Context(), Config{Command: "./no such engine"})
	assert.ErrorContains(t, err, "cannot start ./no such engine")
}
